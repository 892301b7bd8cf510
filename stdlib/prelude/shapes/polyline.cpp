#include "stdlib/prelude/shapes/polyline.hpp"

#include "runtime/frame/extent.hpp"
#include "runtime/picture/depth.hpp"
#include "runtime/picture/outline.hpp"
#include "runtime/picture/placement.hpp"
#include "stdlib/prelude/shapes/courses.hpp"

namespace appl::stdlib {
namespace {

/// A point that comes twice running has no direction to give a curve or a corner.
std::vector<Point> without_repeats(std::span<const Point> points, bool closed) {
  const double speck = 1e-9 * length(box_around(points).size());
  const auto same = [speck](Point a, Point b) { return length(a - b) <= speck; };
  std::vector<Point> distinct;
  std::ranges::unique_copy(points, std::back_inserter(distinct), same);
  if (closed && distinct.size() > 1 && same(distinct.front(), distinct.back())) distinct.pop_back();
  return distinct;
}

/// A Catmull-Rom spline, whose handles shrink with the smoothness.
Path run_of(const Polyline& line, std::span<const Point> given) {
  const bool closed = line.form == Polyline::Form::Polygon;
  if (line.smoothness == 0 && line.corner <= 0) return polyline_path(given, closed);
  const std::vector<Point> points = without_repeats(given, closed);
  const auto count = std::ssize(points);
  if (count < 3) return polyline_path(given, closed);
  if (line.smoothness == 0) return rounded_polyline_path(points, closed, line.corner);
  const auto at = [&](std::ptrdiff_t index) {
    return points[closed ? (index + count) % count
                         : std::clamp<std::ptrdiff_t>(index, 0, count - 1)];
  };
  // A handle longer than its piece would tie a loop between two points that are close together.
  const auto handle = [&](std::ptrdiff_t index, double piece) {
    const Point way = (at(index + 1) - at(index - 1)) * (1.0 / 6);
    return way * (line.smoothness * (length(way) > piece ? piece / length(way) : 1));
  };
  Path path;
  path.move_to(points[0]);
  for (std::ptrdiff_t index = 1; index < count + (closed ? 1 : 0); ++index) {
    const double piece = length(at(index) - at(index - 1));
    path.cubic_to(at(index - 1) + handle(index - 1, piece), at(index) - handle(index, piece),
                  at(index));
  }
  if (closed) path.close();
  return path;
}

Path path_of(const Polyline& line) {
  if (line.breaks.empty()) return run_of(line, line.points);
  Path path;
  for (std::size_t run = 0; run <= line.breaks.size(); ++run) {
    const std::size_t first = run == 0 ? 0 : line.breaks[run - 1];
    const std::size_t end = run == line.breaks.size() ? line.points.size() : line.breaks[run];
    append(path, run_of(line, std::span(line.points).subspan(first, end - first)));
  }
  return path;
}

vm::Course course_of(const Polyline& line) {
  vm::Course course;
  if (std::ranges::count(line.depths, 0) == std::ssize(line.depths)) return course;
  for (std::size_t run = 0; run <= line.breaks.size(); ++run) {
    std::vector<Triple> places;
    const std::size_t end = run == line.breaks.size() ? line.points.size() : line.breaks[run];
    for (std::size_t at = run == 0 ? 0 : line.breaks[run - 1]; at < end; ++at)
      places.push_back(line.place(at));
    if (!places.empty())
      course.push_back(smoothed(std::move(places), line.form == Polyline::Form::Polygon,
                                line.smoothness, line.corner));
  }
  return course;
}

template <Polyline::Form form>
vm::ContentKind polyline_kind(std::string_view name, vm::BuiltInType type,
                              std::string_view help = {}) {
  return {name,
          type,
          []() -> std::unique_ptr<vm::Content> { return std::make_unique<Polyline>(form); },
          {{.word = "SMOOTHNESS",
            .key = "smoothness",
            .access = vm::field<&Polyline::smoothness>(),
            .writes = vm::Outline,
            .help = help},
           vm::dimension("CORNER", "corner", vm::field<&Polyline::corner>())}};
}

}  // namespace

const std::array<vm::ContentKind, 4>& Polyline::descriptions() {
  using Type = vm::BuiltInType;
  static const std::array kinds{polyline_kind<Form::Line>("line", Type::Line),
                                polyline_kind<Form::Arrow>("arrow", Type::Arrow),
                                polyline_kind<Form::Curve>("curve", Type::Curve, R"(
  How much a curve or a polygon bends through its points. At 0 its sides are
  straight. A curve starts at 1, and a polygon at 0.
    NEWPOLYGON P.blob through [[-0.5, 0], [0.5, 0], [0, 0.6]]
    ANIMATE SMOOTHNESS of P.blob to 1)"),
                                polyline_kind<Form::Polygon>("polygon", Type::Polygon)};
  return kinds;
}

void Polyline::dress(vm::Style& style, Colour ink) const {
  (form == Form::Polygon ? style.fill : style.stroke).colour = ink;
  if (form == Form::Arrow)
    vm::change_setting(style.finish, &vm::Finish::heads, vm::Finish::Heads::End);
}

std::shared_ptr<const Path> Polyline::outline(vm::Scene& scene, Picture& picture) {
  return std::make_shared<const Path>(picture.source ? path_of(as_it_is(scene, picture))
                                                     : path_of(*this));
}

vm::Course Polyline::course(vm::Scene& scene, Picture& picture) {
  if (picture.source) {
    return vm::space_round(scene, picture) ? course_of(as_it_is(scene, picture)) : vm::Course();
  }
  return course_of(*this);
}

void Polyline::record(vm::Record& record) {
  std::vector<double> gaps(breaks.begin(), breaks.end());
  record.points("points", points);
  record.numbers("depths", depths);
  if (!depths.empty() && depths.size() != points.size())
    record.refuse("depths", "one for each point");
  record.numbers("breaks", gaps);
  breaks.clear();
  for (const double gap : gaps) {
    if (gap < 0 || gap > static_cast<double>(points.size()))
      record.refuse("breaks", "places among its points");
    breaks.push_back(static_cast<std::size_t>(gap));
  }
  std::ranges::sort(breaks);
}

Polyline Polyline::as_it_is(vm::Scene& scene, Picture& picture) const {
  Polyline line = *this;
  if (!picture.source) return line;
  const vm::Measuring measuring(scene);
  const bool is_in_space = vm::space_round(scene, picture) != nullptr;
  const auto add = [&](Picture& point) {
    if (is_in_space) return line.add(vm::triple_in(scene, point, picture));
    line.points.push_back(place_in(scene, point, picture));
  };
  if (line.form == Polyline::Form::Line || line.form == Polyline::Form::Arrow) {
    for (const Value end : picture.members().items.copy()) add(end.as<Picture>());
  } else {
    // One level is read as it stands, so that a point may come twice.
    for (const Value member : picture.members().items.copy()) {
      auto& each = member.as<Picture>();
      for (Picture* point : each.is_collection() ? scene.reach(each, vm::Scene::Reach::Collections)
                                                 : std::vector{&each}) {
        if (!point->is_placeless()) add(*point);
      }
    }
  }
  return line;
}

}  // namespace appl::stdlib
