#include "stdlib/modules/physics/rigid_world.hpp"

#include <box2d/box2d.h>

#include <algorithm>
#include <map>
#include <utility>

#include "runtime/frame/stopping.hpp"

namespace appl::stdlib::motion {
namespace {

using Id = RigidWorld::Id;
using Joint = RigidWorld::Joint;

/// Metres to a screen unit. Box2D's tolerances suit things of about a metre, and at this scale they
/// are under a pixel.
constexpr double metres = 10;
constexpr double step_time = 1 / RigidWorld::steps_a_second;
static_assert(RigidWorld::most_corners == b2_maxPolygonVertices);

float single(double number) { return static_cast<float>(number); }
b2Vec2 inward(Point point) { return {single(point.x * metres), single(point.y * metres)}; }
Point outward(b2Vec2 vector) { return {vector.x / metres, vector.y / metres}; }
/// An Id may be wider than a pointer, so a body is given the address of its own.
Id id_of(b2Fixture* fixture) {
  return *std::bit_cast<const Id*>(fixture->GetBody()->GetUserData().pointer);
}

/// Box2D aborts on a sliver, so the corners are sifted here and the shape filled in by hand.
std::optional<b2PolygonShape> shape_of(const Polygon& polygon) {
  constexpr double finest = 1e-4;
  Polygon corners;
  for (const Point corner : polygon) {
    if (corners.empty() ||
        std::min(length(corner - corners.back()), length(corner - corners[0])) > finest)
      corners.push_back(corner);
  }
  double area = 0;
  for (std::size_t at = 2; at < corners.size(); ++at)
    area += cross(corners[at - 1] - corners[0], corners[at] - corners[0]) / 2;
  if (area < 100 * finest * finest) return std::nullopt;
  b2PolygonShape shape;
  shape.m_count = static_cast<int>(corners.size());
  for (std::size_t at = 0; at < corners.size(); ++at) {
    const Point side = corners[(at + 1) % corners.size()] - corners[at];
    shape.m_vertices[at] = inward(corners[at]);
    shape.m_normals[at] = {single(side.y / length(side)), single(-side.x / length(side))};
    shape.m_centroid += 1 / single(shape.m_count) * shape.m_vertices[at];
  }
  return shape;
}

struct KnownBody {
  b2Body* body = nullptr;
  RigidWorld::Body told{};
  RigidWorld::Solid solid{};
  b2MassData unit_mass{};
  bool current = false;
  bool resized = false;  ///< When it was last told, so that its joints hold it at other places.
  Point pull{};          ///< Its acceleration by gravity and steady forces.
  /// Box2D's single precision drops a small step from a large coordinate. This is what it owes, in
  /// metres and radians.
  RigidWorld::Pose owed{};
  b2Vec2 centre_before{0, 0};  ///< At the start of the step.
  float angle_before = 0;

  void rebuild() {
    while (body->GetFixtureList()) body->DestroyFixture(body->GetFixtureList());
    double area = 0;
    double inertia = 0;
    Point moment;
    const auto add = [&](const b2Shape& shape) {
      b2FixtureDef fixture;
      fixture.shape = &shape;
      fixture.filter.groupIndex = static_cast<std::int16_t>(solid.is_point ? -1 : 0);
      body->CreateFixture(&fixture);
      b2MassData data;
      shape.ComputeMass(&data, 1);
      area += data.mass;
      inertia += data.I;
      moment = moment + outward(data.center) * data.mass;
    };
    for (const auto& [centre, radius] : solid.discs) {
      b2CircleShape shape;
      shape.m_p = inward(centre);
      shape.m_radius = std::max(single(radius * metres), b2_linearSlop);
      add(shape);
    }
    for (const Polygon& polygon : solid.polygons) {
      if (const auto shape = shape_of(polygon)) add(*shape);
    }
    unit_mass = {1, {0, 0}, 0};
    if (area == 0 || solid.is_point) return;
    unit_mass.center = inward(moment * (1 / area));
    // Rounding must not leave it without inertia about its own centre.
    unit_mass.I = std::max(single(inertia / area), 1.001F * unit_mass.center.LengthSquared());
  }

  void weigh() const {
    const b2MassData data{single(told.mass), unit_mass.center, single(told.mass) * unit_mass.I};
    body->SetMassData(&data);
  }

  void place() { move_to({told.motion.pose.at * metres, told.motion.pose.angle}); }

  /// In metres.
  [[nodiscard]] RigidWorld::Pose exact_pose() const {
    return {Point{body->GetPosition().x, body->GetPosition().y} + owed.at,
            body->GetAngle() + owed.angle};
  }

  void move_to(const RigidWorld::Pose& pose) {
    body->SetTransform({single(pose.at.x), single(pose.at.y)}, single(pose.angle));
    owed = {pose.at - Point{body->GetPosition().x, body->GetPosition().y},
            pose.angle - body->GetAngle()};
  }

  void begin_step() {
    centre_before = body->GetWorldCenter();
    angle_before = body->GetAngle();
  }

  /// Notes what rounding took from the step, and pays that back once it amounts to something.
  void end_step() {
    bool due = false;
    const auto note = [&due](double& debt, float before, float after, float speed) {
      const double grain = std::nextafter(std::abs(after), INFINITY) - std::abs(after);
      const double shortfall = double{speed} * step_time - (double{after} - before);
      // A greater one is the solver's doing, as when it pushes bodies apart.
      if (std::abs(shortfall) <= grain / 2) debt += shortfall;
      due = due || std::abs(debt) > std::max(grain, 1e-4);
    };
    note(owed.at.x, centre_before.x, body->GetWorldCenter().x, body->GetLinearVelocity().x);
    note(owed.at.y, centre_before.y, body->GetWorldCenter().y, body->GetLinearVelocity().y);
    note(owed.angle, angle_before, body->GetAngle(), body->GetAngularVelocity());
    if (due) move_to(exact_pose());
  }

  /// Gives it the speed that arrives in time, so that it pushes what it meets.
  void carry(double seconds) {
    const auto [at, angle] = told.motion.pose;
    const RigidWorld::Pose now = exact_pose();
    const double turn = angle - now.angle;
    const auto centre_at = [this](double heading) {
      return outward(b2Mul(b2Rot(single(heading)), body->GetLocalCenter()));
    };
    const Point velocity =
        (at + centre_at(angle) - now.at * (1 / metres) - centre_at(now.angle)) * (1 / seconds);
    const bool jumps =
        length(velocity) > RigidWorld::top_speed || std::abs(turn) / seconds * step_time > 1;
    if (jumps) place();
    body->SetLinearVelocity(inward(jumps ? Point{} : velocity));
    body->SetAngularVelocity(jumps ? 0 : single(turn / seconds));
  }

  [[nodiscard]] b2Vec2 local(Point place) const {
    const auto [at, angle] = told.motion.pose;
    return b2MulT(b2Rot(single(angle)), inward(place - at));
  }
};

struct KnownJoint {
  b2Joint* joint = nullptr;
  Joint told{};
  bool current = false;

  /// Box2D's implicit steps damp a spring of their own accord, which is taken off again. A spring
  /// that is very stiff for its masses needs that damping to stay stable.
  [[nodiscard]] double damping_of_steps() const {
    const auto lightness = [](const b2Body* body) {
      return body->GetMass() > 0 ? 1.0 / body->GetMass() : 0;
    };
    const double turn_squared = told.stiffness *
                                (lightness(joint->GetBodyA()) + lightness(joint->GetBodyB())) *
                                step_time * step_time;
    constexpr double safe_turn = 0.15;
    return turn_squared < safe_turn * safe_turn ? 0.999 * told.stiffness * step_time : 0;
  }

  void adjust() const {
    if (told.kind == Joint::Kind::Hinge) {
      auto& hinge = static_cast<b2RevoluteJoint&>(*joint);
      hinge.EnableMotor(told.motor.has_value());
      hinge.SetMotorSpeed(single(told.motor.value_or(0)));
      hinge.EnableLimit(told.limits.has_value());
      if (told.limits) hinge.SetLimits(single(told.limits->x), single(told.limits->y));
      return;
    }
    auto& link = static_cast<b2DistanceJoint&>(*joint);
    const float reach = link.SetLength(single(told.length * metres));
    if (told.kind == Joint::Kind::Spring) {
      // With no stiffness at all, Box2D leaves out the damping too.
      link.SetStiffness(single(std::max(told.stiffness, told.damping > 0 ? 1e-20 : 0)));
      link.SetDamping(single(told.damping - damping_of_steps()));
    } else if (reach != link.GetMaxLength()) {
      link.SetMinLength(0);
      link.SetMaxLength(reach);
      if (told.kind == Joint::Kind::Rod) link.SetMinLength(reach);
    }
  }

  [[nodiscard]] bool is_torn() const {
    constexpr double tear = 0.25;
    return told.kind != Joint::Kind::Spring &&
           !(length(outward(joint->GetAnchorA() - joint->GetAnchorB())) < told.length + tear);
  }
};

}  // namespace

struct RigidWorld::State : b2ContactListener {
  void PreSolve(b2Contact* contact, const b2Manifold* /*earlier*/) override {
    b2WorldManifold manifold;
    contact->GetWorldManifold(&manifold);
    const auto speed_of = [&](b2Fixture* fixture) {
      return b2Dot(fixture->GetBody()->GetLinearVelocityFromWorldPoint(manifold.points[0]),
                   manifold.normal);
    };
    b2Fixture* first = contact->GetFixtureA();
    b2Fixture* second = contact->GetFixtureB();
    contact->ResetFriction();
    contact->ResetRestitution();
    // Bodies that are pressed together must come to rest, so the speed of a few steps' fall gives
    // no bounce. Any greater speed does.
    constexpr double steps_of_fall = 12;
    const auto pressure_of = [&](b2Fixture* fixture) {
      return std::abs(dot(bodies.at(id_of(fixture)).pull, {manifold.normal.x, manifold.normal.y}));
    };
    const double resting =
        steps_of_fall * step_time * std::max(pressure_of(first), pressure_of(second));
    contact->SetRestitutionThreshold(single(metres * std::clamp(resting, 1e-6, 0.05)));
    for (const auto& pair :
         {std::pair(id_of(first), id_of(second)), std::pair(id_of(second), id_of(first))})
      impacts[pair] = std::max(impacts[pair], (speed_of(first) - speed_of(second)) / metres);
  }

  b2Joint* make(const Joint& joint) {
    const auto create = [&](auto definition) {
      const KnownBody& first = bodies.at(joint.bodies[0]);
      const KnownBody& second = bodies.at(joint.bodies[1]);
      definition.bodyA = first.body;
      definition.bodyB = second.body;
      definition.localAnchorA = first.local(joint.ends[0]);
      definition.localAnchorB = second.local(joint.ends[1]);
      return world.CreateJoint(&definition);
    };
    if (joint.kind != Joint::Kind::Hinge) {
      b2DistanceJointDef link;
      // Box2D's own greatest length overflows, which gives NaN when neither end can move.
      link.maxLength = 1e15F;
      // A point that is tied to a body's centre may well lie inside it.
      link.collideConnected =
          std::ranges::none_of(joint.bodies, [&](Id end) { return bodies.at(end).solid.is_point; });
      return create(link);
    }
    b2RevoluteJointDef hinge;
    hinge.referenceAngle = single(joint.first_angle);
    hinge.maxMotorTorque = 1e7F;
    return create(hinge);
  }

  void forget_the_untold() {
    std::erase_if(joints, [&](auto& entry) {
      if (!entry.second.current) world.DestroyJoint(entry.second.joint);
      return !entry.second.current;
    });
    std::erase_if(bodies, [&](auto& entry) {
      if (!entry.second.current) world.DestroyBody(entry.second.body);
      return !entry.second.current;
    });
    for (auto& [id, joint] : joints) joint.current = false;
    for (auto& [id, body] : bodies) body.current = false;
  }

  void step() {
    // Sweeping each motion for collisions is costly, and only what is fast can slip through.
    constexpr float fast = 0.002 * metres / step_time;
    for (auto& [id, known] : bodies) {
      known.body->SetBullet(known.body->GetLinearVelocity().LengthSquared() > fast * fast);
      known.begin_step();
    }
    world.Step(single(step_time), 8, 3);
    for (auto& [id, known] : bodies) known.end_step();
  }

  [[nodiscard]] std::optional<Id> blown_up() const {
    for (const auto& [id, known] : bodies) {
      if (!known.body->GetPosition().IsValid() || !std::isfinite(known.body->GetAngle())) return id;
    }
    for (const auto& [id, known] : joints) {
      if (!known.is_torn()) continue;
      for (const Id end : known.told.bodies) {
        if (bodies.at(end).told.free) return end;
      }
    }
    return std::nullopt;
  }

  b2World world{{0, 0}};
  std::map<Id, KnownBody> bodies;
  std::map<Id, KnownJoint> joints;
  std::map<std::pair<Id, Id>, double> impacts;
};

RigidWorld::RigidWorld() : state_(std::make_unique<State>()) {
  state_->world.SetAllowSleeping(false);
  state_->world.SetAutoClearForces(false);
  state_->world.SetContactListener(state_.get());
}

RigidWorld::~RigidWorld() = default;

void RigidWorld::tell(Id id, const Body& body, const std::optional<Solid>& solid) {
  KnownBody& known = state_->bodies[id];
  const Body before = std::exchange(known.told, body);
  known.current = true;
  known.resized = solid.has_value();
  const bool fresh = !known.body;
  if (fresh) {
    b2BodyDef definition;
    definition.userData.pointer = std::bit_cast<std::uintptr_t>(&state_->bodies.find(id)->first);
    known.body = state_->world.CreateBody(&definition);
  }
  if (fresh || (body.free && body.placed)) known.place();
  const bool reshaped = solid && (fresh || *solid != known.solid);
  if (reshaped) {
    known.solid = *solid;
    known.rebuild();
  }
  known.body->SetType(body.free ? b2_dynamicBody : b2_kinematicBody);
  if (reshaped || before.free != body.free || before.mass != body.mass) known.weigh();
  for (b2Fixture* fixture = known.body->GetFixtureList(); fixture; fixture = fixture->GetNext()) {
    fixture->SetFriction(single(body.friction));
    fixture->SetRestitution(single(body.bounce));
  }
  known.body->SetLinearDamping(single(body.drag));
  known.body->SetAngularDamping(single(body.drag));
  known.body->SetLinearVelocity(inward(body.motion.velocity));
  known.body->SetAngularVelocity(single(body.motion.spin));
}

void RigidWorld::tell(Id id, const Joint& joint) {
  for (const Id end : joint.bodies) {
    if (!state_->bodies.contains(end) || !state_->bodies.at(end).current) return;
  }
  KnownJoint& known = state_->joints[id];
  const bool resized =
      std::ranges::any_of(joint.bodies, [this](Id end) { return state_->bodies.at(end).resized; });
  if (known.joint && (resized || known.told.bodies != joint.bodies))
    state_->world.DestroyJoint(std::exchange(known.joint, nullptr));
  known = {known.joint ? known.joint : state_->make(joint), joint, true};
  known.adjust();
}

std::optional<Id> RigidWorld::advance(int steps, Point gravity, Point wind) {
  State& state = *state_;
  state.forget_the_untold();
  if (steps == 0) return std::nullopt;
  state.impacts.clear();
  state.world.SetGravity(inward(gravity));
  state.world.ClearForces();
  for (auto& [id, known] : state.bodies) {
    const Body& told = known.told;
    const Point force = told.force + wind * told.drag * told.mass;
    known.pull = told.free ? gravity + force * (1 / told.mass) : Point{};
    if (told.free) {
      known.body->ApplyForceToCenter(inward(force), true);
    } else {
      known.carry(steps * step_time);
    }
  }
  for (int step = 0; step < steps; ++step) {
    allow_stop();
    state.step();
    // Box2D aborts if it is left to go on with nonsense.
    if (const std::optional<Id> culprit = state.blown_up()) return culprit;
  }
  return std::nullopt;
}

RigidWorld::Motion RigidWorld::motion_of(Id id) const {
  const KnownBody& known = state_->bodies.at(id);
  const auto [at, angle] = known.exact_pose();
  return {{at * (1 / metres), angle},
          outward(known.body->GetLinearVelocity()),
          known.body->GetAngularVelocity()};
}

std::optional<double> RigidWorld::impact(Id body, std::optional<Id> other) const {
  std::optional<double> greatest;
  for (auto at = state_->impacts.lower_bound({body, other.value_or(0)});
       at != state_->impacts.upper_bound({body, other.value_or(UINT64_MAX)}); ++at)
    greatest = std::max(greatest.value_or(0), at->second);
  return greatest;
}

std::vector<RigidWorld::Id> RigidWorld::contacts(Id body) const {
  std::vector<Id> others;
  for (auto at = state_->impacts.lower_bound({body, 0});
       at != state_->impacts.end() && at->first.first == body; ++at)
    others.push_back(at->first.second);
  return others;
}

}  // namespace appl::stdlib::motion
