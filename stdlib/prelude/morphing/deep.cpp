// The ways in which pictures morph when either is not flat.
#include "stdlib/prelude/morphing/by_attributes.hpp"
#include "stdlib/prelude/morphing/drawings.hpp"
#include "stdlib/prelude/morphing/likeness.hpp"
#include "stdlib/prelude/shapes/courses.hpp"
#include "stdlib/prelude/shapes/polyline.hpp"

namespace appl::stdlib {
namespace {

/// Its content is made afresh for each step.
class ByMelting : public ByAttributes {
public:
  ByMelting(vm::Machine& machine, Picture& picture, Picture& goal, vm::Content::Melting melting)
      : ByAttributes(machine, picture, goal, false), melting_(std::move(melting)) {}

private:
  void show_content(vm::Machine& machine, double t) override {
    std::unique_ptr<vm::Content> content = melting_(t);
    machine.heap.charge(content->bytes());
    machine.scene.reshape(picture_, std::move(content),
                          [&](lang::TypeId type) { return !is_of_library(machine, type); });
    picture_.anchoring = {};
  }
  void take_content(vm::Machine& machine) override { take_goal_content(machine); }

  vm::Content::Melting melting_;
};

/// It holds a likeness of each, and one fades into the other.
class ByFading : public ByAttributes {
public:
  ByFading(vm::Machine& machine, Picture& picture, Picture& goal, const Picture& model)
      : ByAttributes(machine, picture, goal, false),
        sides_{&likeness_of(machine, picture), &likeness_of(machine, goal)} {
    empty_out(machine, std::make_unique<vm::Group>(), model);
    picture.anchoring = {};
    for (Picture* side : sides_) {
      side->place() = {};
      side->set_origin(&picture);
      for (const vm::Attribute* row : machine.scene.styles) {
        if (row->of_whole) row->access.set(*side, row->access.first);
      }
      machine.scene.put(picture, *side);
    }
  }

  std::size_t trace(vm::Heap& heap) override {
    for (Picture* side : sides_) heap.mark(side);
    return ByAttributes::trace(heap);
  }

private:
  void show_content(vm::Machine& /*machine*/, double t) override {
    sides_[0]->style.opacity = faded_in(1 - t);
    sides_[1]->style.opacity = faded_in(t);
  }
  void take_content(vm::Machine& machine) override {
    for (Picture* side : sides_) vm::Scene::remove_everywhere(*side);
    picture_.members();
    take_goal_whole(machine);
  }

  std::array<Picture*, 2> sides_;
};

/// One line into another. Every corner of either is kept.
vm::Content::Melting line_melting(vm::Scene& scene, Picture& picture, Picture& goal) {
  if (!picture.content().is_outline() || !goal.content().is_outline() || picture.is_point() ||
      goal.is_point())
    return nullptr;
  const std::array courses{course_in(scene, picture, picture), course_in(scene, goal, goal)};
  if (courses[0].size() != 1 || courses[1].size() != 1) return nullptr;
  const std::array tracks{Track(courses[0][0]), Track(courses[1][0])};
  std::set<double> shares{0, 1};
  for (const Track& track : tracks) {
    for (const double distance : track.distances)
      shares.insert(track.length() > 0 ? distance / track.length() : 0);
  }
  return [tracks, shares](double t) {
    auto line = std::make_unique<Polyline>(Polyline::Form::Curve);
    for (const double share : shares)
      line->add(part_way(tracks[0].at(share * tracks[0].length()),
                         tracks[1].at(share * tracks[1].length()), t));
    return line;
  };
}

}  // namespace

Morphing& deep_morphing(vm::Machine& machine, Picture& picture, Picture& goal,
                        const Picture& model) {
  vm::Content::Melting melting = picture.content().melting(machine.scene, picture, goal);
  if (!melting && vm::settings(picture.style.finish).heads == vm::settings(goal.style.finish).heads)
    melting = line_melting(machine.scene, picture, goal);
  if (melting) return machine.heap.make<ByMelting>(machine, picture, goal, std::move(melting));
  return machine.heap.make<ByFading>(machine, picture, goal, model);
}

}  // namespace appl::stdlib
