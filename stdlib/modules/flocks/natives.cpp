// The flight of the flocks module.
#include "runtime/frame/path.hpp"
#include "runtime/picture/placement.hpp"
#include "stdlib/modules/flocks/flocking.hpp"
#include "stdlib/prelude/shared/simulating.hpp"

namespace appl::stdlib {
namespace {

/// In the flock's own coordinates.
motion::FlockRules rules_of(const Call& call, Picture& flock, bool under_way) {
  constexpr double least = 1e-4;
  constexpr double most = 1e4;
  vm::Scene& scene = call.machine.scene;
  const Attributes its(call, flock, under_way);
  motion::FlockRules rules{.speed = its.amount("SPEED", least, most),
                           .agility = its.amount("AGILITY", least, most),
                           .sight = its.amount("SIGHT", least, most),
                           .spacing = its.amount("SPACING", least, most),
                           .separation = its.amount("SEPARATION", 0, most),
                           .alignment = its.amount("ALIGNMENT", 0, most),
                           .cohesion = its.amount("COHESION", 0, most)};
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

/// Members are shown a little ahead of the last step, so their true state is kept here.
struct Flight {
  struct Sighting {
    Point at;
    double angle;
    bool operator==(const Sighting&) const = default;
  };

  std::size_t trace(vm::Heap& /*heap*/) const {
    return birds.size() * (sizeof(motion::Bird) + sizeof(Sighting));
  }

  std::vector<motion::Bird> birds;
  std::vector<Sighting> shown;
};

void fly(const Call& call) {
  constexpr double steps_a_second = 60;
  auto& [birds, shown] = opaque<Flight>(call, 0);
  const motion::FlockRules rules = rules_of(call, call.picture(1), call.finite(2) > 0);
  const vm::Items& members = call.list(1).items;
  birds.resize(members.size());
  shown.resize(members.size(), {{}, Box::far});
  for (std::size_t at = 0; at < members.size(); ++at) {
    auto& member = members[at].as<Picture>();
    const vm::Placement& now = member.placement;
    if (length(now.at) > farthest_place)
      vm::fail(fmt::format("{} has gone too far to fly", name_of(call.machine, member)));
    // One that the script has moved or turned flies on from there.
    if (shown[at] != Flight::Sighting{now.at, now.angle})
      birds[at] = {now.at, direction(now.angle) * rules.speed};
  }
  const auto steps_by = [](double seconds) { return std::floor(seconds * steps_a_second + 1e-6); };
  const double time = call.finite(3);
  for (double left = steps_by(time) - steps_by(call.finite(2)); left > 0; --left)
    motion::fly(birds, rules, 1 / steps_a_second);
  for (std::size_t at = 0; at < members.size(); ++at) {
    const auto [place, velocity] = birds[at];
    shown[at] = {place + velocity * (time - steps_by(time) / steps_a_second),
                 std::atan2(velocity.y, velocity.x)};
    if (auto& member = members[at].as<Picture>(); !member.fixed) {
      member.placement.at = shown[at].at;
      member.placement.angle = shown[at].angle;
    }
  }
}

}  // namespace

void install_flocks(Library& library) {
  library.function("_FLIGHT", [](const Call& call) -> Value {
    return &call.machine.heap.make<Opaque<Flight>>();
  });
  library.command("_FLY flight with P.0 from earlier to seconds", fly);
}

}  // namespace appl::stdlib
