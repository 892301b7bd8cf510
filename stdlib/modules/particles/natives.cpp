// Carries an emitter's attributes to its Particles, for the particles module.
#include "runtime/frame/path.hpp"
#include "runtime/picture/placement.hpp"
#include "stdlib/modules/particles/particles.hpp"
#include "stdlib/prelude/shared/simulating.hpp"

namespace appl::stdlib {
namespace {

using motion::Particles;

struct Emission : Particles {
  using Particles::Particles;
  std::size_t trace(vm::Heap& /*heap*/) const { return bytes(); }
};

/// In the coordinates that the emitter's X and Y are in, so that it leaves its particles behind.
Particles::Settings settings_of(const Call& call, Picture& emitter) {
  constexpr double most = 1e4;
  const double frame = 1 / call.machine.film.rate();
  const auto* group = std::get_if<vm::Group>(&emitter.shape);
  const Attributes its(call, emitter, group && group->specks);
  call.machine.bindings.refresh(emitter, vm::Geometry);
  Particles::Settings settings{
      .at = emitter.placement.at,
      .scatter = its.pair("BIRTHBOX", most),
      .rate = its.amount("RATE", 0, 1e8),
      .lifetime = its.amount("LIFETIME", 0, 1e9) * frame,
      .speed = its.amount("SPEED", 0, most),
      .direction = its.number("DIRECTION", -1e9, 1e9) + emitter.placement.angle,
      .spread = its.amount("SPREAD", 0, most),
      .variation = its.amount("VARIATION", 0, 1),
      .acceleration = its.pair("ACCELERATION", most),
      .drag = its.amount("DRAG", 0, 1000),
      .turbulence = its.amount("TURBULENCE", 0, most),
      .streak = its.amount("STREAK", 0, most) * frame};
  for (const Value each : its.all("ATTRACTORS")) {
    Picture& attractor = vm::to_picture(each, "ATTRACTORS");
    call.machine.bindings.refresh(attractor, vm::Geometry);
    settings.attractors.push_back({vm::place_in(call.machine.scene, attractor, *emitter.origin),
                                   its.number("ATTRACTION", -most, most)});
  }
  for (const Value each : its.all("COLOURS"))
    settings.colours.push_back(vm::to_colour(each, "COLOURS"));
  for (const Value each : its.all("RADII")) {
    if (!each.is_number() || !(each.number() >= 0 && each.number() <= most))
      its.refuse("RADII", "numbers of 0 or more");
    settings.radii.push_back(each.number());
  }
  if (settings.colours.empty()) its.refuse("COLOURS", "one colour or more");
  if (settings.radii.empty()) its.refuse("RADII", "one number or more");
  return settings;
}

void make_room(const Call& call, const Particles& particles, double more) {
  if (static_cast<double>(particles.size()) + more > Particles::most) {
    vm::fail(fmt::format("{} would have more than {} particles",
                         name_of(call.machine, call.picture(1)), Particles::most),
             "make fewer, or lower its LIFETIME");
  }
  call.machine.heap.charge(static_cast<std::size_t>(more) * 2 * sizeof(vm::Speck));
}

void burst(const Call& call) {
  const Particles::Settings settings = settings_of(call, call.picture(1));
  Particles& particles = opaque<Emission>(call, 0);
  make_room(call, particles, extent(call, 2));
  particles.burst(std::llround(extent(call, 2)), settings);
}

void emit(const Call& call) {
  Picture& emitter = call.picture(1);
  const Particles::Settings settings = settings_of(call, emitter);
  Particles& particles = opaque<Emission>(call, 0);
  make_room(call, particles, settings.rate / call.machine.film.rate());
  particles.advance_to(extent(call, 2), settings);
  if (auto* group = std::get_if<vm::Group>(&emitter.shape)) {
    group->specks = std::make_shared<const std::vector<vm::Speck>>(
        particles.specks(settings, vm::to_transform(vm::placement_in(*emitter.origin, emitter))));
  }
}

Value places(const Call& call) {
  vm::Heap& heap = call.machine.heap;
  const Transform outward = vm::to_transform(call.picture(0).placement);
  const auto specks = shape_of<vm::Group>(call).specks;
  return aggregate_of(heap, vm::settings(specks), [&](const vm::Speck& speck) {
    return vm::make_pair(heap, outward(speck.at));
  });
}

}  // namespace

void install_particles(Library& library) {
  library.function("_PARTICLES(seed)", [](const Call& call) -> Value {
    return &call.machine.heap.make<Opaque<Emission>>(std::bit_cast<std::uint64_t>(call.finite(0)));
  });
  library.command("_BURST particles from P.0 by count", burst);
  library.command("_EMIT particles from P.0 to seconds", emit);
  library.function("_POPULATION(particles)", [](const Call& call) {
    return static_cast<double>(opaque<Emission>(call, 0).size());
  });
  library.function("_SPECKS(P.0)", places).gives(Kind::Aggregate);
}

}  // namespace appl::stdlib
