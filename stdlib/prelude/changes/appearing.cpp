// What FADEIN, FADEOUT, DRAW and WRITE share.
#include "runtime/vm/elements.hpp"
#include "stdlib/prelude/changes/change.hpp"

namespace appl::stdlib {
namespace {

double opacity_of(vm::Machine& machine, Picture& picture) {
  return vm::to_finite(machine.get(machine.attribute("OPACITY"), &picture), "a fade");
}

/// What it had before any fade began.
double unfaded_opacity(vm::Machine& machine, Picture& picture) {
  const double opacity = opacity_of(machine, picture);
  if (opacity == picture.style.faded) return picture.style.unfaded;
  return opacity > 0 ? opacity : 1;
}

void set_opacity(vm::Machine& machine, Picture& picture, double opacity) {
  machine.set(machine.attribute("OPACITY"), &picture, opacity);
}

class Fade : public PlaceChange {
public:
  Fade(vm::Machine& machine, Picture& picture, double unfaded, double goal)
      : PlaceChange(machine, attribute_place(machine, "OPACITY", picture), goal, false),
        picture_(picture),
        unfaded_(unfaded) {}

  void show(vm::Machine& machine, double t) override {
    PlaceChange::show(machine, t);
    if (taken_over()) return;
    const double opacity = opacity_of(machine, picture_);
    picture_.style.faded = opacity == unfaded_ ? vm::Style{}.faded : opacity;
    picture_.style.unfaded = opacity == unfaded_ ? vm::Style{}.unfaded : unfaded_;
  }

private:
  Picture& picture_;
  double unfaded_;
};

/// What is hidden among visible pictures, as the model of a morph is, takes no part.
std::vector<Picture*> fading_parts(const Call& call) {
  std::vector<Picture*> parts = styled_pictures(call.machine.scene, call.picture(0), true);
  if (!std::ranges::all_of(parts, &Picture::hidden))
    std::erase_if(parts, std::mem_fn(&Picture::hidden));
  return parts;
}

Value fade(const Call& call, bool comes_in) {
  vm::Machine& machine = call.machine;
  if (call.picture(0).is_collection())
    call.picture(0).style.faded = comes_in ? vm::Style{}.faded : 0;
  std::vector<Value> changes;
  for (Picture* part : fading_parts(call)) {
    const double unfaded = unfaded_opacity(machine, *part);
    if (comes_in) set_opacity(machine, *part, 0);
    changes.emplace_back(&machine.heap.make<Fade>(machine, *part, unfaded, comes_in ? unfaded : 0));
  }
  return all_of(call, changes);
}

void unfade(const Call& call) {
  for (Picture* part : fading_parts(call)) {
    if (opacity_of(call.machine, *part) == 0)
      set_opacity(call.machine, *part, unfaded_opacity(call.machine, *part));
  }
}

/// The screen, and a collection that has been faded out, come back as they were.
bool keeps_members_hidden(const Call& call) {
  vm::Scene& scene = call.machine.scene;
  Picture& picture = call.picture(0);
  return picture.is_collection() && !picture.hidden &&
         (scene.is_built_in(picture) || (picture.style.faded == 0 && scene.is_on_show(picture)));
}

/// The members that a command must be said to one by one, since some have their own; else NONE.
Value members_apart(const Call& call) {
  vm::Scene& scene = call.machine.scene;
  Picture& holder = call.picture(0);
  const bool enters_groups = call[2].truth();
  if (!holder.is_collection() && !(holder.is_group() && enters_groups)) return {};
  const std::vector<lang::TypeId> types = types_with_own(call.machine, call.text(1));
  const auto has_own = [&](const Picture* member) {
    return member != &holder && std::ranges::any_of(types, [&](lang::TypeId type) {
             return member->lineage->find(type) != nullptr;
           });
  };
  if (types.empty() ||
      std::ranges::none_of(scene.reach(holder, enters_groups ? vm::Scene::Reach::Groups
                                                             : vm::Scene::Reach::Collections),
                           has_own))
    return {};
  std::vector<Value> members;
  std::unordered_set<const Picture*> met;
  for (const Value each : holder.members().items) {
    auto& member = each.as<Picture>();
    const bool is_unseen =
        !scene.is_visible(member) || (holder.is_group() && member.style.opacity == 0);
    if (!is_unseen && met.insert(&member).second) members.push_back(each);
  }
  return vm::make_list(call.machine, members, Kind::Picture);
}

}  // namespace

void install_appearing(Library& library) {
  library.function("_FADINGIN(P.0)", [](const Call& call) { return fade(call, true); })
      .gives(Kind::Aggregate);
  library.function("_FADINGOUT(P.0)", [](const Call& call) { return fade(call, false); })
      .gives(Kind::Aggregate);
  library.command("_UNFADE P.0", unfade);
  library.function("_ISCOLLECTION(P.0)",
                   [](const Call& call) { return Value::truth(call.picture(0).is_collection()); });
  library.function("_KEEPSHIDDEN(P.0)",
                   [](const Call& call) { return Value::truth(keeps_members_hidden(call)); });
  library.function("_APART(P.0, word, groups)", members_apart).gives(Kind::Picture);
}

}  // namespace appl::stdlib
