// The optic flow of a space, as arrows and as numbers.
#include "runtime/frame/flow.hpp"

#include "runtime/frame/path.hpp"
#include "runtime/picture/depth.hpp"
#include "runtime/picture/placement.hpp"
#include "stdlib/modules/space/staging.hpp"

namespace appl::stdlib {
namespace {

/// It keeps its space as it was in the last two frames.
struct FlowField final : vm::ContentOf<FlowField> {
  static const vm::ContentKind& description() {
    static const vm::ContentKind kind{
        .name = "flow",
        .type = vm::BuiltInType::Path,
        .make = vm::make_content<FlowField>,
        .attributes =
            {{.word = "FLOWSPACING",
              .key = "spacing",
              .access = vm::field<&FlowField::spacing>(),
              .least = 0.005,
              .wanted = "a distance of 0.005 or more",
              .writes = vm::Outline,
              .help = "How far apart the arrows of a flow are. It starts as 0.125."},
             vm::dimension(
                 "FLOWTIME", "frames", vm::field<&FlowField::frames>(),
                 "The frames of movement that each arrow of a flow stands for. It starts as 6.")},
        .own_types = "FLOW"};
    return kind;
  }

  void dress(vm::Style& style, Colour ink) const override {
    style.stroke.colour = ink;
    style.thickness = 0.005;
  }
  [[nodiscard]] std::span<Picture*> links() override { return {&space, 1}; }
  [[nodiscard]] bool shows_links() const override { return false; }
  void forget() override { arrows_ = nullptr; }
  void record(vm::Record& record) override {
    record.picture("space", space);
    record.nodes("seen", seen);
    std::vector corners{screen.low, screen.high};
    record.points("screen", corners);
    const auto lacks_space = [](const Node& node) { return !node.space; };
    if (corners.size() != 2 || (!seen.empty() && seen.size() != 2) ||
        std::ranges::any_of(seen, lacks_space))
      record.refuse("seen", "two views of a space, with the corners of the screen");
    screen = {corners[0], corners[1]};
  }

  /// In its own coordinates.
  [[nodiscard]] std::vector<std::optional<Point>> at(const Probes& probes) const {
    std::vector<std::optional<Point>> flows = flow_between(*seen[0].space, *seen[1].space, probes);
    for (int index = 0; std::optional<Point> & flow : flows) {
      const Point place = probes.at(index % probes.columns, index / probes.columns);
      if (flow) flow = seen[1].transform(place) - seen[0].transform(place - *flow);
      ++index;
    }
    return flows;
  }

  std::shared_ptr<const Path> outline(vm::Scene& /*scene*/, Picture& /*picture*/) override {
    if (!arrows_) arrows_ = std::make_shared<const Path>(seen.empty() ? Path() : arrows());
    return arrows_;
  }

  Picture* space = nullptr;
  std::vector<Node> seen;  ///< Before and now, if at all.
  Box screen{{}, {}};      ///< In the space's view.
  std::optional<std::int64_t> noted_at;
  std::uint64_t noted_space = 0;
  double spacing = 0.125;
  double frames = 6;

private:
  [[nodiscard]] Path arrows() const {
    constexpr double most_each_way = 1000;
    const double step =
        std::max(spacing / scale_of(seen[1].transform), length(screen.size()) / most_each_way);
    if (!std::isnormal(step)) return {};
    const Point first{std::ceil(screen.low.x / step), std::ceil(screen.low.y / step)};
    const auto count = [&](double from, double to) {
      return static_cast<int>(std::clamp(to / step - from + 1, 1.0, most_each_way));
    };
    const Probes probes{first * step, step, count(first.x, screen.high.x),
                        count(first.y, screen.high.y)};
    Path path;
    for (int index = 0; const std::optional<Point> flow : at(probes)) {
      const Point tail =
          seen[1].transform(probes.at(index % probes.columns, index / probes.columns));
      ++index;
      if (!flow) continue;
      const Point run = *flow * frames;
      const Point back = run * -std::min(0.3, 0.2 * spacing / length(run));
      const Point aside = Point{-back.y, back.x} * 0.5;
      append(path, polyline_path(std::array{tail, tail + run}, false));
      append(path, polyline_path(
                       std::array{tail + run + back + aside, tail + run, tail + run + back - aside},
                       false));
    }
    return path;
  }

  std::shared_ptr<const Path> arrows_;
};

/// The pictures of a space that has been copied or restored have new numbers.
Node renumbered(const Node& old, const Space& now) {
  Space space = *old.space;
  for (std::size_t at = 0; at < space.props.size() && space.props.size() == now.props.size();
       ++at) {
    space.props[at].picture = now.props[at].picture;
    space.props[at].part = now.props[at].part;
  }
  return showing(old, std::move(space));
}

Value note_flow(const Call& call) {
  vm::Machine& machine = call.machine;
  Picture& space = *content_of<FlowField>(call).space;
  if (!space.is_space()) return {};
  if (vm::space_round(machine.scene, call.picture(0)) == &space)
    vm::fail("a flow lies over its space, so it cannot be in it", "RESTORECONTEXT before NEWFLOW");
  machine.bindings.refresh_drawn({&space});
  vm::Detail detail(machine.scene);
  const vm::Gauge gauge =
      vm::gauge_for(machine.scene, space).heeding(machine.scene.camera()).heeding(space);
  const Node now =
      showing({.transform = vm::to_transform(vm::placement_in(space, call.picture(0)))},
              staged(detail, space, gauge));
  auto& field = changed_content<FlowField>(call);
  const std::int64_t time = machine.agenda.movie_time();
  if (field.seen.empty()) field.seen = {now, now};
  if (std::exchange(field.noted_space, space.id) != space.id) {
    for (Node& old : field.seen) old = renumbered(old, *now.space);
  }
  if (std::exchange(field.noted_at, time) != time) field.seen[0] = field.seen[1];
  field.seen[1] = now;
  field.screen = bounds(box_path(gauge.screen()),
                        inverse(vm::undoable(gauge.to_screen().value_or(Transform{}))));
  return {};
}

Value flow_at(const Call& call) {
  const auto& field = content_of<FlowField>(call);
  if (field.seen.empty()) return {};
  const std::optional<Point> flow = field.at({inverse(field.seen[1].transform)(call.point(1))})[0];
  return flow ? vm::make_pair(call.machine.heap, *flow) : Value();
}

}  // namespace

void install_flow(Library& library) {
  library.kind(FlowField::description());
  library
      .maker("NEW_FLOW P.0 from P.space",
             [](const Call& call) -> Value {
               FlowField field;
               field.space = &call.picture(1);
               return &call.machine.scene.make_in(call.machine.context(), std::move(field));
             })
      .constructs();
  library.function("_NOTED(P.0)", note_flow);
  library.function("FLOWAT(FLOW.0, x, y)", flow_at)
      .help(
          "How far what a flow's space shows at a place moved on the screen, between the last two "
          "frames.\nIt is a pair, or NONE if nothing shows there.");
}

}  // namespace appl::stdlib
