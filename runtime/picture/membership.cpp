#include "runtime/picture/placement.hpp"
#include "runtime/picture/scene.hpp"
#include "runtime/values/data_path.hpp"

namespace appl::vm {
namespace {

/// The group that draws what this holder holds.
Picture* group_of(Picture& holder) { return holder.is_group() ? &holder : holder.group; }

}  // namespace

/// A deleted picture comes back in this holder alone.
void Scene::hold(Picture& holder, Picture& member) {
  if (member.deleted) {
    for (Picture* old : std::vector(member.holders)) old->drop_dead();
    member.deleted = false;
  }
  member.holders.push_back(&holder);
}

void Scene::list(Picture& holder, Picture& member) {
  if (member.deleted) {
    // Naming a deleted picture in a list does not bring it back.
    member.holders.push_back(&holder);
    ++holder.dead;
  } else {
    hold(holder, member);
  }
  holder.append(heap, &member);
}

void Scene::put(Picture& holder, Picture& member) {
  hold(holder, member);
  holder.append(heap, &member);
  joined(holder, member);
}

void Scene::insert(Picture& holder, std::size_t index, Picture& member) {
  hold(holder, member);
  holder.insert(heap, index, &member);
  joined(holder, member);
}

void Scene::replace(Picture& holder, std::size_t index, Picture& member) {
  hold(holder, member);
  last_stylings.clear();
  left(holder, std::exchange(holder.items[index], &member).as<Picture>());
  joined(holder, member);
}

void Scene::take(Picture& holder, std::size_t index) {
  auto& member = holder.items[index].as<Picture>();
  holder.erase(index);
  left(holder, member);
}

void Scene::joined(Picture& holder, Picture& member) {
  member.parent = &holder;
  if (member.holders.size() == 1) member.shown_at = frames_made();
  holder.regroup();
  if (Picture* group = group_of(holder)) give_to_group(member, group);
}

void Scene::left(Picture& holder, Picture& member) {
  member.holders.erase(std::ranges::find(member.holders, &holder));
  holder.regroup();
  if (member.parent == &holder && std::ranges::count(member.holders, &holder) == 0)
    member.parent = nullptr;
  Picture* group = group_of(holder);
  if (group && member.group == group && !is_held_by(member, *group)) give_to_group(member, nullptr);
}

/// It stays where it is on the screen, measured from its new group or from SYSTEMORIGIN.
void Scene::give_to_group(Picture& picture, Picture* group) {
  const std::vector<Picture*> all =
      picture.is_group() ? std::vector{&picture} : reach(picture, Reach::Collections);
  for (const Picture* outer = group; outer; outer = outer->group) {
    if (std::ranges::count(all, outer) > 0) fail_holds_itself();
  }
  const Picture* old = picture.group;
  for (Picture* each : all) each->group = each->fixed ? nullptr : group;
  for (Picture* each : all) {
    if (each->fixed) continue;
    // One measured from a fellow member follows that member in.
    const bool follows_fellow =
        group != nullptr && (each->origin()->group == group || is_measured_from(*each, *group));
    const bool moves =
        group ? !follows_fellow && !is_measured_from(*group, *each) : each->origin() == old;
    if (moves) measure(*each, group ? *group : system_origin());
  }
}

std::vector<Picture*> Scene::holders_of(Picture& picture) {
  picture.visit = ++walks_;
  std::vector<Picture*> found{&picture};
  for (std::size_t next = 0; next < found.size(); ++next) {
    if (found[next]->deleted) continue;
    for (Picture* holder : found[next]->holders) {
      if (std::exchange(holder->visit, walks_) != walks_) found.push_back(holder);
    }
  }
  return found;
}

bool Scene::is_held_by(Picture& picture, const Picture& holder) {
  return std::ranges::count(holders_of(picture), &holder) > 0;
}

bool Scene::is_on_show(Picture& picture) {
  return std::ranges::any_of(holders_of(picture), [this](const Picture* holder) {
    return holder == screen_ || holder == overlay_;
  });
}

bool Scene::is_gone(Picture& picture) {
  if (picture.deleted) return true;
  const Picture* outer = &picture;
  // Collections may hold each other.
  for (int depth = 0; outer && !outer->deleted && depth < max_data_depth; ++depth)
    outer =
        outer->group && !(outer->parent && outer->parent->deleted) ? outer->group : outer->parent;
  return outer && outer->deleted && !is_on_show(picture);
}

void Scene::join_context(Picture& picture, const Context& context) {
  const bool held = !picture.deleted && std::ranges::count(picture.holders, context.holder) > 0;
  if (context.holder && context.holder != &picture && !held) put(*context.holder, picture);
}

void Scene::remove_everywhere(Picture& picture) {
  if (std::exchange(picture.deleted, true)) return;
  picture.parent = picture.group = nullptr;
  for (Picture* holder : picture.holders) {
    ++holder->revision;
    ++holder->dead;
    holder->regroup();
  }
  for (Picture* holder : std::vector(picture.holders)) {
    if (2 * std::size_t{holder->dead} > holder->items.size()) holder->drop_dead();
  }
}

void Scene::set_hidden(Picture& picture, bool hidden) {
  for (Picture* each :
       picture.is_group() ? std::vector{&picture} : reach(picture, Reach::Collections)) {
    if (std::exchange(each->hidden, hidden)) each->shown_at = frames_made();
  }
}

void Scene::show(Picture& picture) {
  set_hidden(picture, false);
  Picture* outermost = &picture;
  while (outermost->group) outermost = outermost->group;
  if (!is_on_show(*outermost)) put(screen(), *outermost);
}

bool Scene::is_visible(Picture& picture) {
  if (picture.deleted) return false;
  if (!picture.is_collection() || picture.members().items.empty()) return !picture.hidden;
  return std::ranges::any_of(reach(picture, Reach::Collections), [](const Picture* each) {
    return !each->is_collection() && !each->hidden;
  });
}

}  // namespace appl::vm
