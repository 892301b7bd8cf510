// The flight of the flocks module.
#include "runtime/picture/placement.hpp"
#include "stdlib/motion/flocking.hpp"
#include "stdlib/native/simulating.hpp"

namespace appl::stdlib {
namespace {

/// In the flock's own coordinates.
motion::FlockRules rules_of(const Call& call, Picture& flock) {
  constexpr double least = 1e-4;
  constexpr double most = 1e4;
  vm::Scene& scene = call.machine.scene;
  const Attributes its(call, flock);
  motion::FlockRules rules{.speed = its.number("SPEED", least, most),
                           .agility = its.number("AGILITY", least, most),
                           .sight = its.number("SIGHT", least, most),
                           .spacing = its.number("SPACING", least, most),
                           .separation = its.number("SEPARATION", 0, most),
                           .alignment = its.number("ALIGNMENT", 0, most),
                           .cohesion = its.number("COHESION", 0, most)};
  if (const Value goal = its["GOAL"]; goal.is_picture()) {
    call.machine.bindings.refresh(goal.as<Picture>(), vm::Geometry);
    rules.goal = vm::place_in(scene, goal.as<Picture>(), flock);
  } else if (!goal.is_none()) {
    rules.goal = its.pair("GOAL", farthest_place);
  }
  if (!its["TERRITORY"].is_none()) rules.territory = its.pair("TERRITORY", farthest_place);
  for (const Value each : its.all("OBSTACLES")) {
    Picture& obstacle = vm::to_picture(each, "OBSTACLES");
    call.machine.bindings.refresh(obstacle, vm::Geometry);
    const Box box = vm::bounds_in(scene, obstacle, flock);
    const Point half = box.size() * 0.5;
    rules.obstacles.push_back(
        {box.centre(), obstacle.is<vm::Circle>() ? half.x : std::hypot(half.x, half.y)});
  }
  return rules;
}

/// Takes and gives a place and a velocity for each member.
Value flown(const Call& call) {
  vm::Heap& heap = call.machine.heap;
  const motion::FlockRules rules = rules_of(call, call.picture(0));
  std::vector<motion::Bird> birds;
  for (const Value row : call.list(1).items) {
    const std::vector<Value>& items = row_of(call, row, 2);
    birds.push_back({vm::to_pair(items[0], "a place"), vm::to_pair(items[1], "a velocity")});
    if (!(std::hypot(birds.back().velocity.x, birds.back().velocity.y) < farthest_place)) {
      vm::fail(fmt::format("member {} of {} has blown up: its speed is too great", birds.size(),
                           name_of(call.machine, call.picture(0))));
    }
  }
  for (double left = extent(call, 2); left > 0; --left) motion::fly(birds, rules, extent(call, 3));
  return aggregate_of(heap, birds, [&](const motion::Bird& bird) {
    return aggregate_of(
        heap, std::array{vm::make_pair(heap, bird.at), vm::make_pair(heap, bird.velocity)});
  });
}

}  // namespace

void add_flocks(Library& library) {
  library.function("_FLOWN(P.0, BIRDS, steps, seconds)", flown).gives(Kind::Aggregate);
}

}  // namespace appl::stdlib
