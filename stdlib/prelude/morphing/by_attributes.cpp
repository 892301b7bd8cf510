#include "stdlib/prelude/morphing/by_attributes.hpp"

#include "stdlib/prelude/morphing/likeness.hpp"

namespace appl::stdlib {
namespace {

void delete_members(vm::Scene& scene, Picture& group, const Picture* spared) {
  if (!group.is_group()) return;
  for (Picture* member : scene.reach(group, vm::Scene::Reach::Collections)) {
    if (member != spared && member != &group && member->group == &group)
      vm::Scene::remove_everywhere(*member);
  }
  while (!group.members().items.empty()) scene.take(group, group.items.size() - 1);
}

}  // namespace

bool is_of_library(const vm::Machine& machine, lang::TypeId type) {
  return machine.vocabulary.unit(machine.vocabulary.type(type).unit).library ||
         machine.vocabulary.type(type).unit == lang::prelude_unit;
}

void ByAttributes::take_goal_content(vm::Machine& machine) {
  machine.scene.reshape(picture_, goal_.content().copy());
  copy_built_in_types(machine, goal_, picture_);
  picture_.anchoring = goal_.anchoring;
}

void ByAttributes::take_goal_whole(vm::Machine& machine) {
  if (!goal_.is_group()) delete_members(machine.scene, picture_, nullptr);
  take_goal_content(machine);
  picture_.style.drawn = goal_.style.drawn;
  const bool was_empty = picture_.items.empty();
  for (const Value each : goal_.members().items) {
    auto& member = each.as<Picture>();
    member.holders.clear();
    member.set_origin(&picture_);
    machine.scene.put(picture_, member);
  }
  if (was_empty) picture_.copy_keys(machine.heap, goal_);
  goal_.rearrange({});
}

void ByAttributes::empty_out(vm::Machine& machine, std::unique_ptr<vm::Content> content,
                             const Picture& model) {
  delete_members(machine.scene, picture_, &model);
  machine.scene.reshape(picture_, std::move(content),
                        [&](lang::TypeId type) { return !is_of_library(machine, type); });
}

}  // namespace appl::stdlib
