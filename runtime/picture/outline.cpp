#include "runtime/picture/outline.hpp"

#include "runtime/frame/extent.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/picture/placement.hpp"
#include "runtime/values/data_path.hpp"
#include "runtime/values/error.hpp"

namespace appl::vm {
namespace {

constexpr double right_angle = std::numbers::pi / 2;

Path path_of(const Circle& circle) { return ellipse_path({circle.radius, circle.radius}); }
Path path_of(const Ellipse& ellipse) {
  return ellipse_path({ellipse.width / 2, ellipse.height / 2});
}

Path path_of(const Rectangle& rectangle) {
  const double corner = std::min({rectangle.corner, rectangle.width / 2, rectangle.height / 2});
  const Point inner{rectangle.width / 2 - corner, rectangle.height / 2 - corner};
  const std::array<Point, 4> centres{inner, {-inner.x, inner.y}, inner * -1, {inner.x, -inner.y}};
  if (corner == 0) return polyline_path(centres, true);
  Path path;
  double angle = 0;
  for (const Point centre : centres) {
    const Point start = centre + direction(angle) * corner;
    angle == 0 ? path.move_to(start) : path.line_to(start);
    add_arc(path, {corner, 0, 0, corner, centre.x, centre.y}, angle, angle + right_angle);
    angle += right_angle;
  }
  path.close();
  return path;
}

Path path_of(const Arc& arc) {
  Path path;
  path.move_to(direction(arc.start) * arc.radius);
  add_arc(path, {.xx = arc.radius, .yy = arc.radius}, arc.start, arc.end);
  return path;
}

Path path_of(const Star& star) {
  const auto corners = 2 * std::lround(star.tips);
  std::vector<Point> points;
  for (int corner = 0; corner < corners; ++corner) {
    const double angle = right_angle + 4 * right_angle * corner / static_cast<double>(corners);
    points.push_back(direction(angle) * (corner % 2 == 0 ? star.radius : star.inner()));
  }
  return polyline_path(points, true);
}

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

class ShapeWalk {
public:
  ShapeWalk(Scene& scene, const std::function<void(Picture&, const Transform&)>& visit)
      : scene_(scene), visit_(visit) {}

  void walk(Picture& picture, const Picture& frame, const Transform* outer, const DataPath* above) {
    for (Picture* each : scene_.reach(picture, Scene::Reach::Groups)) {
      if (outer && ++repeated_ > max_instanced) fail_too_many_instanced();
      if (each->holds_members() && !each->master) continue;
      const Transform own = each->master ? to_transform(placement_in(*each, frame)) *
                                               master_transform(scene_, *each->master)
                                         : outline_transform(scene_, *each, frame);
      const Transform whole = outer ? *outer * own : own;
      if (!each->master) {
        visit_(*each, whole);
        continue;
      }
      const DataPath path(*each, above);
      walk(*each->master, coordinates_of(scene_, *each->master), &whole, &path);
    }
  }

private:
  Scene& scene_;
  const std::function<void(Picture&, const Transform&)>& visit_;
  std::size_t repeated_ = 0;
};

/// Measuring one picture may need the place of another, which may need the first.
class Measuring {
public:
  explicit Measuring(Scene& scene) : depth_(scene.measuring_depth) {
    constexpr int deepest = 100;
    if (depth_ == deepest) fail("this picture follows one whose place depends on it");
    ++depth_;
  }
  ~Measuring() { --depth_; }
  Measuring(const Measuring&) = delete;
  Measuring& operator=(const Measuring&) = delete;

private:
  int& depth_;
};

}  // namespace

const TextOutline& shaped(Scene& scene, Lettering& text) {
  const double wrap = text.size > 0 ? text.wrap_width / text.size : 0;
  if (!text.shaped || wrap != text.request.wrap) {
    text.shaped.reset();
    text.request.wrap = wrap;
    text.shaped = std::make_shared<const TextOutline>(scene.host.shape_text(text.request));
    scene.heap.charge(3 * text.shaped->path.points.size() * sizeof(Point));
  }
  return *text.shaped;
}

Polyline polyline_of(Scene& scene, Picture& picture) {
  Polyline line = std::get<Polyline>(picture.shape);
  if (!picture.source) return line;
  const Measuring measuring(scene);
  if (line.form == Polyline::Form::Line || line.form == Polyline::Form::Arrow) {
    for (const Value end : picture.members().items.copy())
      line.points.push_back(place_in(scene, end.as<Picture>(), picture));
  } else {
    // One level is read as it stands, so that a point may come twice.
    for (const Value member : picture.members().items.copy()) {
      auto& each = member.as<Picture>();
      for (const Picture* point : each.is<Collection>()
                                      ? scene.reach(each, Scene::Reach::Collections)
                                      : std::vector{&each}) {
        if (!point->is_placeless()) line.points.push_back(placement_in(*point, picture).at);
      }
    }
  }
  return line;
}

std::shared_ptr<const Path> outline_of(Scene& scene, Picture& picture) {
  if (picture.source) {
    Path followed = path_of(polyline_of(scene, picture));
    if (!picture.outline || *picture.outline != followed)
      picture.outline = std::make_shared<const Path>(std::move(followed));
  }
  if (picture.outline) return picture.outline;
  if (const auto* free = std::get_if<Freeform>(&picture.shape)) return picture.outline = free->path;
  Path path;
  if (auto* text = std::get_if<Lettering>(&picture.shape))
    append(path, shaped(scene, *text).path, {.xx = text->size, .yy = text->size});
  if (picture.is<Dot>()) path = path_of(Circle{dot_radius});
  std::visit(
      [&](const auto& shape) {
        if constexpr (requires { path_of(shape); }) path = path_of(shape);
      },
      picture.shape);
  return picture.outline = std::make_shared<const Path>(std::move(path));
}

Box shape_bounds(Scene& scene, Picture& picture, const Transform& transform) {
  Box box;
  if (picture.is<Dot>()) {
    box.include(transform({}));
  } else if (const auto* circle = std::get_if<Circle>(&picture.shape)) {
    const double radius = circle->radius * scale_of(transform);
    box = {transform({}) - Point{radius, radius}, transform({}) + Point{radius, radius}};
  } else if (auto* text = std::get_if<Lettering>(&picture.shape)) {
    const auto [low, high] = shaped(scene, *text).box;
    for (const Point corner : {low, high, {low.x, high.y}, {high.x, low.y}})
      box.include(transform(corner * text->size));
  } else {
    box = bounds(*outline_of(scene, picture), transform);
  }
  return box;
}

Point anchor_in(const Anchoring& anchoring, const Box& bounds) {
  const Point point = anchoring.point;
  if (anchoring.by == Anchoring::By::Offset) return bounds.centre() + point;
  return bounds.centre() + Point{point.x * bounds.size().x / 2, point.y * bounds.size().y / 2};
}

Transform outline_transform(Scene& scene, Picture& picture, const Picture& frame) {
  const Transform placed = to_transform(placement_in(picture, frame));
  Anchoring anchoring = picture.anchoring;
  if (const auto* text = std::get_if<Lettering>(&picture.shape);
      text && anchoring.by == Anchoring::By::Nature) {
    anchoring = {Anchoring::By::Bounds, {2 * text->request.align - 1, 0}};
  }
  if (anchoring.by == Anchoring::By::Nature || picture.source) return placed;
  const Point anchor = anchoring.by == Anchoring::By::Offset
                           ? anchoring.point
                           : anchor_in(anchoring, shape_bounds(scene, picture, {}));
  return placed * Transform{.dx = -anchor.x, .dy = -anchor.y};
}

Transform master_transform(Scene& scene, Picture& master) {
  const Measuring measuring(scene);
  return shift_by(position_of(scene, master) * -1);
}

void for_each_shape(Scene& scene, Picture& picture, const Picture& frame,
                    const std::function<void(Picture&, const Transform&)>& visit) {
  ShapeWalk(scene, visit).walk(picture, frame, nullptr, nullptr);
}

Path outlines_in(Scene& scene, Picture& picture, const Picture& frame) {
  Path path;
  for_each_shape(scene, picture, frame, [&](Picture& shape, const Transform& transform) {
    append(path, *outline_of(scene, shape), transform);
  });
  return path;
}

}  // namespace appl::vm
