// The kind of picture that shows particles, and how its attributes reach them.
#include "runtime/frame/extent.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/picture/capture.hpp"
#include "runtime/picture/placement.hpp"
#include "runtime/picture/shape_nodes.hpp"
#include "stdlib/modules/particles/particles.hpp"
#include "stdlib/prelude/shared/simulating.hpp"

namespace appl::stdlib {
namespace {

using motion::Particles;

struct Emitter final : vm::ContentOf<Emitter, vm::Group> {
  static const vm::ContentKind& description() {
    static const vm::ContentKind kind{"emitter", vm::BuiltInType::Group, vm::make_content<Emitter>};
    return kind;
  }

  [[nodiscard]] bool has_ink() const override { return true; }

  Box bounds(vm::Scene& /*scene*/, Picture& /*picture*/, const Transform& transform) override {
    Box box;
    for (const motion::Speck& speck : vm::settings(specks)) {
      for (const Point end : {speck.at, speck.at + speck.tail})
        box.include(grown({transform(end), transform(end)}, speck.radius * scale_of(transform)));
    }
    return box;
  }

  void capture_ink(vm::Capturer& capturer, Picture& picture) override {
    if (!specks) return;
    std::vector<Node>& nodes = capturer.nodes;
    static const auto unit_line =
        std::make_shared<const Path>(polyline_path(std::array{Point{}, Point{1, 0}}, false));
    // With room for what comes after, since moving so many nodes costs as much as making them.
    if (nodes.size() + specks->size() > nodes.capacity())
      nodes.reserve(2 * nodes.capacity() + specks->size() + 1024);
    for (const auto& [at, tail, colour, radius, serial] : *specks) {
      if (radius <= 0 || colour.alpha <= 0) continue;
      Node& node = nodes.emplace_back();
      node.id = vm::id_of_part(picture, serial);
      if (const double run = length(tail); run > radius / 2) {
        node.transform = {tail.x, tail.y, -tail.y, tail.x, at.x, at.y};
        node.path = unit_line;
        node.stroke.colour = colour;
        node.thickness = 2 * radius / run;
      } else {
        node.transform = shift_by(at);
        node.radius = radius;
        node.fill.colour = colour;
      }
    }
  }

  [[nodiscard]] std::unique_ptr<Content> still(vm::Scene& /*scene*/,
                                               Picture& /*picture*/) const override {
    auto shown = std::make_unique<Emitter>();
    shown->specks = specks;
    return shown;
  }

  [[nodiscard]] std::size_t bytes() const override {
    return sizeof(*this) + particles.bytes() + vm::settings(specks).size() * sizeof(motion::Speck);
  }

  void record(vm::Record& record) override {
    constexpr std::size_t row = 10;
    std::vector<double> state = particles.state();
    std::vector<double> shown;
    for (const auto& [at, tail, colour, radius, serial] : vm::settings(specks))
      shown.insert(shown.end(), {at.x, at.y, tail.x, tail.y, colour.red, colour.green, colour.blue,
                                 colour.alpha, radius, 1.0 * serial});
    record.numbers("particles", state);
    record.numbers("specks", shown, row);
    if (!record.is_reading()) return;
    const std::optional<Particles> restored = Particles::from_state(state);
    if (!restored) record.refuse("particles", "as an emitter left them");
    particles = *restored;
    auto all = std::make_shared<std::vector<motion::Speck>>();
    for (std::span<const double> rest = shown; !rest.empty(); rest = rest.subspan(row)) {
      const auto within = [&](std::size_t at, double most) {
        return static_cast<float>(std::clamp(rest[at], 0.0, most));
      };
      all->push_back({{rest[0], rest[1]},
                      {rest[2], rest[3]},
                      {within(4, 1), within(5, 1), within(6, 1), within(7, 1)},
                      within(8, 1e30),
                      static_cast<std::uint32_t>(std::clamp(rest[9], 0.0, 1.0 * UINT32_MAX))});
    }
    specks = std::move(all);
  }

  /// The particles are in its origin's coordinates, and stay as they are seen if that changes.
  void keep_up_with(const Picture& picture) {
    if (origin != 0 && origin != picture.origin()->id)
      particles.transform(
          vm::to_transform(vm::compose(picture.placement(), vm::within(placed, {}))));
    origin = picture.origin()->id;
    placed = picture.placement();
  }

  std::uint64_t origin = 0;
  vm::Placement placed;
  Particles particles;
  std::shared_ptr<const std::vector<motion::Speck>> specks;  ///< Null until the first frame.
};

/// In the coordinates that the emitter's X and Y are in, so that it leaves its particles behind.
Particles::Settings settings_of(const Call& call, Picture& emitter) {
  constexpr double most = 1e4;
  const double frame = 1 / call.machine.film.rate();
  const Attributes its(call, emitter, content_of<Emitter>(call).specks != nullptr);
  call.machine.bindings.refresh(emitter, vm::Geometry);
  Particles::Settings settings{
      .at = emitter.placement().at,
      .scatter = its.pair("BIRTHBOX", most),
      .rate = its.amount("RATE", 0, 1e8),
      .lifetime = its.amount("LIFETIME", 0, 1e9) * frame,
      .speed = its.amount("SPEED", 0, most),
      .direction = its.number("DIRECTION", -1e9, 1e9) + emitter.placement().angle,
      .spread = its.amount("SPREAD", 0, most),
      .variation = its.amount("VARIATION", 0, 1),
      .acceleration = its.pair("ACCELERATION", most),
      .drag = its.amount("DRAG", 0, 1000),
      .turbulence = its.amount("TURBULENCE", 0, most),
      .streak = its.amount("STREAK", 0, most) * frame};
  for (const Value each : its.all("ATTRACTORS")) {
    Picture& attractor = vm::to_picture(each, "ATTRACTORS");
    call.machine.bindings.refresh(attractor, vm::Geometry);
    settings.attractors.push_back({vm::place_in(call.machine.scene, attractor, *emitter.origin()),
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
                         name_of(call.machine, call.picture(0)), Particles::most),
             "make fewer, or lower its LIFETIME");
  }
  call.machine.heap.charge(static_cast<std::size_t>(more) * 2 * sizeof(motion::Speck));
}

void burst(const Call& call) {
  const Particles::Settings settings = settings_of(call, call.picture(0));
  auto& emitter = changed_content<Emitter>(call);
  emitter.keep_up_with(call.picture(0));
  Particles& particles = emitter.particles;
  make_room(call, particles, extent(call, 1));
  particles.burst(std::llround(extent(call, 1)), settings);
}

void emit(const Call& call) {
  Picture& picture = call.picture(0);
  const Particles::Settings settings = settings_of(call, picture);
  auto& emitter = changed_content<Emitter>(call);
  emitter.keep_up_with(picture);
  const double rate = call.machine.film.rate();
  make_room(call, emitter.particles, settings.rate / rate);
  emitter.particles.advance_to(next_frame_after(emitter.particles.time(), rate), settings);
  // Its own matrix is not undone, so that it stretches the whole spray.
  vm::Placement own = picture.placement();
  own.matrix = {};
  emitter.specks = std::make_shared<const std::vector<motion::Speck>>(
      emitter.particles.specks(settings, vm::to_transform(vm::within(own, {}))));
}

Value places(const Call& call) {
  vm::Heap& heap = call.machine.heap;
  const Transform outward = vm::to_transform(call.picture(0).placement());
  return aggregate_of(
      heap, vm::settings(content_of<Emitter>(call).specks),
      [&](const motion::Speck& speck) { return vm::make_pair(heap, outward(speck.at)); });
}

}  // namespace

void install_emitter(Library& library) {
  library.kind(Emitter::description());
  library.command("_MAKEEMITTER P.0 from seed", [](const Call& call) {
    auto emitter = std::make_unique<Emitter>();
    emitter->particles = Particles(call.finite(1));
    call.machine.scene.reshape(call.picture(0), std::move(emitter));
  });
  library.command("_BURST P.0 by count", burst);
  library.command("_EMITTING P.0", emit);
  library.function("_POPULATION(P.0)", [](const Call& call) {
    return static_cast<double>(content_of<Emitter>(call).particles.size());
  });
  library.function("_SPECKS(P.0)", places).gives(Kind::Aggregate);
}

}  // namespace appl::stdlib
