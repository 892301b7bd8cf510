// Arrowheads, and the other marks at the corners of a path.
#include <numbers>

#include "runtime/frame/path.hpp"
#include "runtime/frame/path_data.hpp"
#include "runtime/host/media/svg/importer.hpp"
#include "runtime/host/media/svg/values.hpp"

namespace appl::svg {
namespace {

using enum Style::Axis;

struct Vertex {
  Point at;
  std::optional<Point> arriving{}, leaving{};

  /// Half way between the two directions.
  [[nodiscard]] double heading() const {
    const Point in = arriving.value_or(leaving.value_or(Point{1, 0}));
    const Point out = leaving.value_or(in);
    return std::atan2(in.y, in.x) + std::atan2(cross(in, out), dot(in, out)) / 2;
  }
};

/// From the first point to the next that is elsewhere.
std::optional<Point> setting_out(std::initializer_list<Point> points) {
  for (const Point point : points) {
    if (point != *points.begin()) return point - *points.begin();
  }
  return std::nullopt;
}

/// `within_arcs` counts the path's verbs that end part of the way along an arc, which is one step.
std::vector<Vertex> vertices_of(const Path& path, const std::vector<std::size_t>& within_arcs) {
  std::vector<Vertex> vertices;
  std::size_t start = 0;
  std::size_t verbs = 0;
  bool is_within_arc = false;
  path.for_each([&](Path::Verb verb, const Point* points) {
    const bool continues_arc =
        std::exchange(is_within_arc, std::ranges::binary_search(within_arcs, verbs++));
    if (verb == Path::Verb::Move) {
      start = vertices.size();
      return vertices.push_back({points[0]});
    }
    const Point from = vertices.back().at;
    const bool curves = verb == Path::Verb::Cubic;
    const Point to = verb == Path::Verb::Close ? vertices[start].at : points[curves ? 2 : 0];
    const Point first = curves ? points[0] : to;
    const Point second = curves ? points[1] : from;
    const std::optional<Point> before = vertices.back().arriving;
    const std::optional<Point> out = setting_out({from, first, second, to});
    const std::optional<Point> back = setting_out({to, second, first, from});
    vertices.back().leaving = out ? out : before;
    if (continues_arc) vertices.pop_back();
    vertices.push_back({to, back ? *back * -1 : before});
    if (verb != Path::Verb::Close) return;
    vertices.back().leaving = vertices[start].leaving;
    vertices[start].arriving = vertices.back().arriving;
  });
  return vertices;
}

double angle_of(const Element* marker, const Vertex& vertex, bool is_start) {
  const std::string_view orient = marker->attribute("orient");
  if (orient == "auto") return vertex.heading();
  if (orient == "auto-start-reverse") return vertex.heading() + (is_start ? std::numbers::pi : 0);
  const Transform turn = transform_of("rotate(" + std::string(orient) + ")").value_or(Transform{});
  return std::atan2(turn.yx, turn.xx);
}

std::optional<Part> mark(Importer& importer, const Element* marker, const Vertex& vertex,
                         bool is_start, const Setting& shape) {
  Importer::Visit visit(importer, marker, importer.around(marker, shape));
  Setting& own = visit.setting;
  const Point size{shape.style.length(marker->attribute("markerWidth"), X).value_or(3),
                   shape.style.length(marker->attribute("markerHeight"), Y).value_or(3)};
  if (size.x <= 0 || size.y <= 0) return std::nullopt;
  const Box view = view_box_of(marker->attribute("viewBox")).value_or(Box{{}, size});
  const Transform fitted = fit(view, size, marker->attribute("preserveAspectRatio"));
  const double scale = marker->attribute("markerUnits") == "userSpaceOnUse"
                           ? 1
                           : shape.style.length(shape.style["stroke-width"], Diagonal).value_or(1);
  const Point along = direction(angle_of(marker, vertex, is_start)) * scale;
  const Transform frame = shape.transform *
                          Transform{along.x, along.y, -along.y, along.x, vertex.at.x, vertex.at.y} *
                          shift_by(fitted(pair_of(marker, shape.style, "refX", "refY")) * -1);
  own.transform = frame * fitted;
  own.style.viewport = view.size();
  own.marked = &shape.style;
  std::optional<Part> part = importer.children_of(marker, own);
  if (part && !own.style.overflows()) confine(*part, {{}, size}, frame);
  return part;
}

}  // namespace

std::optional<Part> markers_on(Importer& importer, const Element* element, const Path& outline,
                               const Setting& own) {
  const Element* start = importer.find(own.style["marker-start"], "marker");
  const Element* middle = importer.find(own.style["marker-mid"], "marker");
  const Element* end = importer.find(own.style["marker-end"], "marker");
  const std::string_view tag = element->tag;
  if ((!start && !middle && !end) || (tag != "path" && tag != "line" && !tag.starts_with("poly")))
    return std::nullopt;
  const std::vector<Vertex> vertices =
      vertices_of(outline, middle && tag == "path" ? verbs_within_arcs(element->attribute("d"))
                                                   : std::vector<std::size_t>());
  std::vector<Part> marks;
  for (std::size_t at = 0; at < vertices.size(); ++at) {
    const Element* marker = at == 0 ? start : at + 1 == vertices.size() ? end : middle;
    if (!marker) continue;
    if (std::optional<Part> made = mark(importer, marker, vertices[at], at == 0, own))
      marks.push_back(std::move(*made));
  }
  return gathered(std::move(marks));
}

}  // namespace appl::svg
