// Carries pictures into a RigidWorld and back, for the physics module.
#include "runtime/picture/outline.hpp"
#include "runtime/picture/placement.hpp"
#include "runtime/vm/elements.hpp"
#include "stdlib/modules/physics/rigid_world.hpp"
#include "stdlib/prelude/shared/simulating.hpp"

namespace appl::stdlib {
namespace {

using motion::RigidWorld;

/// It is not saved, since the pictures tell it all in each frame.
struct Physics : vm::Object {
  Physics() : Object(Type::Opaque) {}

  struct Entry {
    Picture* picture = nullptr;
    RigidWorld::Pose pose{};  ///< As the last step left it.
    Path outlines{};          ///< That its solid was made from.
    bool free = false;
    bool told = false;
    Transform stretch{};  ///< Of its origin, at the last step.
  };

  std::size_t trace(vm::Heap& heap) override {
    for (const auto& [id, entry] : entries) heap.mark(entry.picture);
    return entries.size() * bytes_a_body;
  }

  static constexpr std::size_t bytes_a_body = 2000;
  RigidWorld world;
  std::map<RigidWorld::Id, Entry> entries;
};

Physics& physics_in(const Call& call) {
  auto* physics = dynamic_cast<Physics*>(call[0].object());
  if (!physics) vm::fail_kind(call[0], call.word, "a world of bodies");
  return *physics;
}

RigidWorld::Pose pose_of(vm::Scene& scene, const Picture& picture) {
  const vm::Placement placement = vm::placement_in(picture, scene.system_origin());
  return {placement.at, placement.angle};
}

/// In a stretched group it is stretched the other way as it turns, to stay rigid. While the
/// group's stretch is changing it deforms with the group, and while that is flat it waits.
void put_in_pose(vm::Scene& scene, Physics::Entry& entry, const RigidWorld::Pose& pose) {
  Picture& picture = *entry.picture;
  if (picture.fixed) return;
  const vm::Placement outer = vm::placement_in(*picture.origin(), scene.system_origin());
  const bool is_steady = std::exchange(entry.stretch, outer.matrix) == outer.matrix;
  if (outer.is_flat()) return;
  vm::Placement whole = vm::compose(outer, picture.placement());
  whole.at = pose.at;
  whole.angle = pose.angle;
  const vm::Placement own = vm::within(outer, whole);
  picture.place() = {own.at, own.angle, picture.placement().scale,
                     outer.is_stretched() && is_steady ? own.matrix : picture.placement().matrix};
}

void add_shape(vm::Scene& scene, Picture& shape, const Transform& transform,
               RigidWorld::Solid& solid) {
  constexpr double thinnest = 0.004;
  const bool filled = shape.style.fill.visible();
  // What is only stroked is hollow, so that it can hold things.
  const bool hollow = !filled && shape.style.stroke.visible();
  const std::optional<double> radius = shape.content().disc();
  if (radius && (shape.is_point() || (!hollow && keeps_shape(transform))))
    return solid.discs.push_back({transform({}), *radius * scale_of(transform)});
  const double pen_scale = std::abs(vm::placement_in(shape, scene.system_origin()).scale);
  Path path;
  append(path, *vm::outline_of(scene, shape), transform);
  const auto add = [&](const std::vector<motion::Polygon>& pieces) {
    solid.polygons.insert(solid.polygons.end(), pieces.begin(), pieces.end());
  };
  std::vector<Contour> closed;
  for (Contour& contour : flatten(path, 1e-3)) {
    if (contour.points.empty()) continue;
    if (!hollow && (contour.closed || filled)) {
      closed.push_back(std::move(contour));
    } else {
      add(motion::stroke_pieces(
          contour, std::max(shape.style.thickness *
                                (keeps_shape(transform) ? scale_of(transform) : pen_scale),
                            thinnest)));
    }
  }
  add(motion::convex_pieces(closed, vm::settings(shape.style.finish).even_odd,
                            RigidWorld::most_corners));
}

RigidWorld::Solid solid_of(vm::Scene& scene, Picture& picture, const Transform& size) {
  RigidWorld::Solid solid{.is_point = picture.is_point()};
  vm::for_each_shape(scene, picture, picture, [&](Picture& shape, const Transform& transform) {
    add_shape(scene, shape, size * transform, solid);
  });
  return solid;
}

void tell_body(const Call& call) {
  constexpr std::size_t most_points = 5000;
  constexpr double largest = 1000;
  vm::Scene& scene = call.machine.scene;
  Picture& picture = call.picture(1);
  const std::size_t role = choice(call, 2, "none held free");
  call.machine.bindings.refresh(picture, vm::Geometry);
  RigidWorld& world = physics_in(call).world;
  auto& entries = physics_in(call).entries;
  const Attributes its(call, picture, entries.contains(picture.id));
  RigidWorld::Body body{
      .free = role == 2,
      .motion = {pose_of(scene, picture), its.pair("VELOCITY", 10 * RigidWorld::top_speed),
                 its.number("SPIN", -1e4, 1e4)},
      .mass = its.number("MASS", 1e-6, 1e6),
      .friction = its.amount("FRICTION", 0, 1000),
      .bounce = its.amount("BOUNCE", 0, 1),
      .drag = its.amount("DRAG", 0, 1000),
      .force = its.pair("FORCE", 1e12)};
  const vm::Placement placed = vm::placement_in(picture, scene.system_origin());
  const Transform size = scale_by(placed.scale) * placed.matrix;
  Path outlines;
  if (role > 0) append(outlines, vm::outlines_in(scene, picture, picture), size);
  const auto refuse = [&](std::string_view fault, const char* help) {
    vm::fail(fmt::format("{} {}", name_of(call.machine, picture), fault), help);
  };
  if (length(body.force) / body.mass > RigidWorld::top_speed * RigidWorld::steps_a_second)
    refuse("has blown up: its FORCE is too great for its MASS", "");
  if (length(body.motion.pose.at) > farthest_place || std::abs(body.motion.pose.angle) > 1e7)
    refuse("has gone too far to be simulated", "DELETE what has left the screen");
  if (std::ranges::any_of(outlines.points, [](Point point) { return !(length(point) < largest); }))
    refuse("is too large to be a body", "a body reaches at most 1,000 from its place");
  if (outlines.points.size() > most_points)
    refuse("is too intricate to be a body", "measure it from a simpler, hidden body");

  Physics::Entry& entry = entries[picture.id];
  const bool reshaped = !entry.picture || outlines != entry.outlines;
  if (!entry.picture) call.machine.heap.charge(Physics::bytes_a_body);
  body.placed = body.motion.pose != entry.pose;
  entry = {&picture, body.motion.pose, std::move(outlines), body.free, true, entry.stretch};
  world.tell(picture.id, body,
             !reshaped  ? std::nullopt
             : role > 0 ? std::optional(solid_of(scene, picture, size))
                        : RigidWorld::Solid{});
}

void tell_joint(const Call& call) {
  using Kind = RigidWorld::Joint::Kind;
  vm::Scene& scene = call.machine.scene;
  const Attributes its(call, call.picture(1));
  RigidWorld::Joint joint{static_cast<Kind>(choice(call, 2, "spring rod tether hinge"))};
  for (const std::size_t end : {0, 1}) {
    joint.bodies[end] = call.picture(3 + end).id;
    joint.ends[end] = vm::place_in(scene, call.picture(5 + end), scene.system_origin());
  }
  if (joint.kind != Kind::Hinge) joint.length = its.number("RESTLENGTH", 0, 1000);
  if (joint.kind == Kind::Spring) {
    joint.stiffness = its.number("STIFFNESS", 0, 1e9);
    joint.damping = its.number("DAMPING", 0, 1e9);
  }
  if (joint.kind == Kind::Hinge) {
    if (its["_BEGANAT"].is_none())
      its.set("_BEGANAT",
              pose_of(scene, call.picture(4)).angle - pose_of(scene, call.picture(3)).angle);
    joint.first_angle = its.number("_BEGANAT", -1e8, 1e8);
  }
  if (joint.kind == Kind::Hinge && !its["MOTOR"].is_none())
    joint.motor = its.number("MOTOR", -500, 500);
  if (joint.kind == Kind::Hinge && !its["LIMITS"].is_none()) {
    joint.limits = its.pair("LIMITS", 1000);
    if (joint.limits->x > joint.limits->y) its.refuse("LIMITS", "a rising pair");
  }
  if (joint.bodies[0] != joint.bodies[1]) physics_in(call).world.tell(call.picture(1).id, joint);
}

void step_world(const Call& call) {
  vm::Scene& scene = call.machine.scene;
  RigidWorld& world = physics_in(call).world;
  auto& entries = physics_in(call).entries;
  std::erase_if(entries, [](const auto& entry) { return !entry.second.told; });
  const auto culprit =
      world.advance(static_cast<int>(extent(call, 1)), vm::to_pair(call[2], call.word),
                    vm::to_pair(call[3], call.word));
  std::vector<Picture*> pictures;
  for (auto& [id, entry] : entries) {
    entry.told = false;
    pictures.push_back(entry.picture);
  }
  if (culprit) {
    vm::fail(fmt::format("{} has blown up: the forces on it cannot be balanced",
                         name_of(call.machine, *entries.at(*culprit).picture)),
             "is it pulled two ways by rods or ropes, or joined to something far heavier?");
  }
  for (auto& [id, entry] : entries) {
    if (!entry.free) continue;
    const RigidWorld::Pose pose = world.motion_of(id).pose;
    put_in_pose(scene, entry, pose);
    entry.pose = pose_of(scene, *entry.picture);
  }
  for (Picture* picture : pictures) {
    const RigidWorld::Motion motion = world.motion_of(picture->id);
    const Attributes its(call, *picture);
    its.set("VELOCITY", vm::make_pair(scene.heap, motion.velocity));
    its.set("SPIN", motion.spin);
  }
}

Value impact(const Call& call) {
  const auto speed = physics_in(call).world.impact(
      call.picture(1).id, call[2].is_none() ? std::nullopt : std::optional(call.picture(2).id));
  return speed ? Value(*speed) : Value();
}

Value contacts(const Call& call) {
  const Physics& physics = physics_in(call);
  std::vector<Value> others;
  for (const RigidWorld::Id id : physics.world.contacts(call.picture(1).id)) {
    const auto entry = physics.entries.find(id);
    if (entry != physics.entries.end() && !entry->second.picture->deleted)
      others.emplace_back(entry->second.picture);
  }
  return vm::make_list(call.machine, others, Kind::Picture);
}

}  // namespace

void install_physics(Library& library) {
  library.function("_RIGIDWORLD",
                   [](const Call& call) -> Value { return &call.machine.heap.make<Physics>(); });
  library.function("_STEPSASECOND", [](const Call&) { return RigidWorld::steps_a_second; });
  library.command("_TELLBODY world about P.0 as role", tell_body);
  library.command("_TELLJOINT world about P.0 as kind between P.1 and P.2 from P.3 to P.4",
                  tell_joint);
  library.command("_STEPWORLD world by steps under PULL with AIR", step_world);
  library.function("_IMPACT(world, P.0, $other)", impact);
  library.function("_CONTACTS(world, P.0)", contacts).gives(Kind::Picture);
}

}  // namespace appl::stdlib
