// The kind of picture whose members fly.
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
    rules.obstacles.push_back({box.centre(), obstacle.content().disc()
                                                 ? std::max(half.x, half.y)
                                                 : std::hypot(half.x, half.y)});
  }
  return rules;
}

/// Members are shown a little ahead of the last step, so their true state is kept here.
struct Flock final : vm::ContentOf<Flock, vm::Group> {
  struct Sighting {
    Point at;
    double angle;
    bool operator==(const Sighting&) const = default;
  };

  static const vm::ContentKind& description() {
    static const vm::ContentKind kind{"flock", vm::BuiltInType::Group, vm::make_content<Flock>};
    return kind;
  }

  [[nodiscard]] std::unique_ptr<Content> still(vm::Scene& /*scene*/,
                                               Picture& /*picture*/) const override {
    return vm::make_content<Group>();
  }
  [[nodiscard]] std::size_t bytes() const override {
    return sizeof(*this) + birds.size() * (sizeof(motion::Bird) + sizeof(Sighting));
  }

  void record(vm::Record& record) override {
    constexpr std::size_t row = 7;
    std::vector<double> state;
    for (std::size_t at = 0; at < birds.size(); ++at) {
      const auto& [place, velocity] = birds[at];
      state.insert(state.end(), {place.x, place.y, velocity.x, velocity.y, shown[at].at.x,
                                 shown[at].at.y, shown[at].angle});
    }
    record.number("seconds", seconds, 0);
    record.numbers("birds", state, row);
    if (!record.is_reading()) return;
    if (seconds > 1e9) record.refuse("seconds", "a time that a film could reach");
    if (std::ranges::any_of(state,
                            [](double number) { return std::abs(number) > 2 * farthest_place; }))
      record.refuse("birds", "near enough to fly");
    for (std::span<const double> rest = state; !rest.empty(); rest = rest.subspan(row)) {
      birds.push_back({{rest[0], rest[1]}, {rest[2], rest[3]}});
      shown.push_back({{rest[4], rest[5]}, rest[6]});
    }
  }

  double seconds = 0;
  std::vector<motion::Bird> birds;
  std::vector<Sighting> shown;
};

void fly_flock(const Call& call) {
  constexpr double steps_a_second = 60;
  const motion::FlockRules rules =
      rules_of(call, call.picture(0), content_of<Flock>(call).seconds > 0);
  auto& flock = changed_content<Flock>(call);
  std::vector<motion::Bird>& birds = flock.birds;
  std::vector<Flock::Sighting>& shown = flock.shown;
  const vm::Items& members = call.list(0).items;
  birds.resize(members.size());
  shown.resize(members.size(), {{}, 2 * farthest_place});
  for (std::size_t at = 0; at < members.size(); ++at) {
    auto& member = members[at].as<Picture>();
    const vm::Placement& now = member.placement();
    if (length(now.at) > farthest_place)
      vm::fail(fmt::format("{} has gone too far to fly", name_of(call.machine, member)));
    // One that the script has moved or turned flies on from there.
    if (shown[at] != Flock::Sighting{now.at, now.angle})
      birds[at] = {now.at, direction(now.angle) * rules.speed};
  }
  const auto steps_by = [](double seconds) { return std::floor(seconds * steps_a_second + 1e-6); };
  const double time = next_frame_after(flock.seconds, call.machine.film.rate());
  for (double left = steps_by(time) - steps_by(std::exchange(flock.seconds, time)); left > 0;
       --left)
    motion::fly(birds, rules, 1 / steps_a_second);
  for (std::size_t at = 0; at < members.size(); ++at) {
    const auto [place, velocity] = birds[at];
    shown[at] = {place + velocity * (time - steps_by(time) / steps_a_second),
                 std::atan2(velocity.y, velocity.x)};
    if (auto& member = members[at].as<Picture>(); !member.fixed) {
      member.place().at = shown[at].at;
      member.place().angle = shown[at].angle;
    }
  }
}

}  // namespace

void install_flocks(Library& library) {
  library.kind(Flock::description());
  library.command("_MAKEFLOCK P.0", [](const Call& call) {
    call.machine.scene.reshape(call.picture(0), vm::make_content<Flock>());
  });
  library.command("_FLYING P.0", fly_flock);
}

}  // namespace appl::stdlib
