#include "runtime/picture/scene.hpp"

#include "lang/source/spelling.hpp"
#include "runtime/picture/placement.hpp"
#include "runtime/values/data_path.hpp"

namespace appl::vm {
namespace {

/// In the order of BuiltInType.
constexpr std::string_view built_in_types =
    "POINT AGGREGATE GROUP CIRCLE ELLIPSE RECTANGLE ARC STAR LINE PATH TEXT ARROW CURVE POLYGON "
    "SVG";

bool enters(const Picture& picture, Scene::Reach how) {
  using enum Scene::Reach;
  if (picture.is_group())
    return how == Groups || how == Everything || (how == Flat && !picture.is_space());
  return picture.source ? how == Sources || how == Everything : picture.is_collection();
}

}  // namespace

Scene::Scene(Heap& own_heap, lang::Vocabulary& vocabulary, Host& own_host)
    : heap(own_heap), host(own_host), vocabulary_(vocabulary) {
  for (const std::string& name : lang::split_words(built_in_types)) {
    built_in_.push_back(&lineage(nullptr, vocabulary.add_type(name, lang::prelude_unit)));
  }
  system_origin_ = &make(Dot{});
  stylus_ = &make(Dot{});
  for (Picture* point : {system_origin_, stylus_}) point->fixed = point->hidden = true;
  camera_ = &make(Dot{});
  camera_->hidden = true;
  stylus_->set_origin(camera_);
  screen_ = &make(Collection{});
  overlay_ = &make(Collection{});
  screen_context_ = &heap.make<Context>(screen_, nullptr, nullptr);
  no_context_ = &heap.make<Context>(nullptr, nullptr, nullptr);
}

void Scene::mark() {
  for (Object* root : std::initializer_list<Object*>{system_origin_, stylus_, overlay_,
                                                     screen_context_, no_context_})
    heap.mark(root);
}

const Lineage& Scene::lineage(const Lineage* base, lang::TypeId type) {
  const std::string& name = vocabulary_.type(type).name;
  return lineages_
      .try_emplace({base, type, name}, Lineage{type, name, base, base ? base->depth + 1 : 1})
      .first->second;
}

Picture& Scene::make(std::unique_ptr<Content> content) {
  const Lineage& type = lineage_of(content->kind());
  has_had_spaces = has_had_spaces || content->view() != nullptr;
  if (content->is_solid()) solid_kinds_made.insert(&content->kind());
  heap.charge(content->bytes());
  auto& picture = heap.make<Picture>(std::move(content), type, ++pictures_made_);
  picture.set_origin(system_origin_);
  picture.content().dress(picture.style, theme.ink);
  return picture;
}

Picture& Scene::origin_in(const Context& context) const {
  Picture* group = !context.holder              ? nullptr
                   : context.holder->is_group() ? context.holder
                                                : context.holder->group;
  if (context.origin &&
      (!group || context.origin->group == group || is_measured_from(*context.origin, *group)))
    return *context.origin;
  return group ? *group : *system_origin_;
}

Picture& Scene::place_in(const Context& context, Picture& picture, Point at) {
  picture.set_origin(&origin_in(context));
  picture.place().at = at;
  if (context.holder) put(*context.holder, picture);
  return picture;
}

void Scene::add_kind(const ContentKind& kind, lang::UnitId module) {
  kinds.push_back(&kind);
  const Lineage* chain = kind.type == BuiltInType::Group ? &lineage_of(kind.type) : nullptr;
  for (const std::string& name : lang::split_words(kind.own_types))
    of_kinds_[&kind] = chain = &lineage(chain, vocabulary_.add_type(name, module));
}

void Scene::tag(Picture& picture, lang::TypeId type) {
  if (picture.lineage->find(type)) return;
  // AGGREGATE is the type only of what has no other.
  const bool plain = picture.lineage == &lineage_of(BuiltInType::Aggregate);
  picture.lineage = &lineage(plain ? nullptr : picture.lineage, type);
}

void Scene::reshape(Picture& picture, std::unique_ptr<Content> content,
                    const std::function<bool(lang::TypeId)>& keeps) {
  std::vector<lang::TypeId> tags;
  for (const Lineage* link = picture.lineage;
       link->base && link != &lineage_of(picture.content().kind()); link = link->base) {
    if (!keeps || keeps(link->type)) tags.push_back(link->type);
  }
  picture.lineage = &lineage_of(content->kind());
  for (auto type = tags.rbegin(); type != tags.rend(); ++type) tag(picture, *type);
  picture.set_content(std::move(content));
  picture.source = nullptr;
  picture.regroup();
}

std::size_t Scene::slot_of(lang::DefinitionId stored_attribute) {
  const lang::Definition& definition = vocabulary_.definition(stored_attribute);
  return slots_
      .try_emplace({definition.family, definition.header.parameters[0].type}, slots_.size())
      .first->second;
}

std::vector<Picture*> Scene::reach(Picture& picture, Reach how) {
  std::vector<Picture*> found{&picture};
  const bool inside_group = picture.is_group() && how == Reach::Collections;
  if (!enters(picture, how) && !inside_group) return found;

  picture.visit = ++walks_;
  picture.on_path = true;
  std::vector<std::pair<Picture*, std::size_t>> path{{&picture, 0}};
  while (!path.empty()) {
    auto& [holder, index] = path.back();
    const Items& members = holder->members().items;
    if (index >= members.size()) {
      holder->on_path = false;
      path.pop_back();
      continue;
    }
    auto& member = members[index++].as<Picture>();
    if (member.visit == walks_) {
      // A curve may run through the points of the very collection that holds it.
      const auto follows = [](const auto& step) { return step.first->source != nullptr; };
      if (member.on_path && std::ranges::none_of(path, follows)) fail_holds_itself();
      continue;
    }
    member.visit = walks_;
    member.on_path = enters(member, how);
    found.push_back(&member);
    if (member.on_path) path.emplace_back(&member, 0);
  }
  return found;
}

}  // namespace appl::vm
