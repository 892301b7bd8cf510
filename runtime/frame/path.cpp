#include "runtime/frame/path.hpp"

#include <array>
#include <complex>
#include <numbers>

namespace appl {
namespace {

using Verb = Path::Verb;
constexpr double right_angle = std::numbers::pi / 2;

void include_turning_points(Box& box, const Point* control, double Point::*axis) {
  const double a = control[3].*axis - 3 * (control[2].*axis - control[1].*axis) - control[0].*axis;
  const double b = 2 * (control[2].*axis - 2 * (control[1].*axis) + control[0].*axis);
  const double c = control[1].*axis - control[0].*axis;
  // This form of the quadratic formula stays accurate as `a` nears 0.
  const double q = -(b + std::copysign(std::sqrt(b * b - 4 * a * c), b)) / 2;
  for (const double t : {q / a, c / q}) {
    if (t > 1e-9 && t < 1 - 1e-9) box.include(cubic_at(control, t));
  }
}

}  // namespace

Transform between(const Transform& from, const Transform& to, double t) {
  const std::complex start(from.xx, from.yx);
  const std::complex change = std::complex(to.xx, to.yx) / start;
  if (from == to || !std::isnormal(std::abs(change))) return to;
  const std::complex axis = start * std::pow(change, t);
  // The y axis, as a multiple of the x axis: i, unless it is stretched.
  const std::complex upright = (1 - t) * std::complex(from.xy, from.yy) / start +
                               t * std::complex(to.xy, to.yy) / (start * change);
  const Point place = lerp(from({}), to({}), t);
  return {axis.real(), axis.imag(), (axis * upright).real(), (axis * upright).imag(),
          place.x,     place.y};
}

Cubic part_of(const Cubic& curve, double from, double to) {
  const auto blossom = [&](double a, double b, double c) {
    const std::array first{lerp(curve[0], curve[1], a), lerp(curve[1], curve[2], a),
                           lerp(curve[2], curve[3], a)};
    return lerp(lerp(first[0], first[1], b), lerp(first[1], first[2], b), c);
  };
  return {blossom(from, from, from), blossom(from, from, to), blossom(from, to, to),
          blossom(to, to, to)};
}

Point direction(double angle) {
  const double quarters = angle / right_angle;
  const Point exact{std::cos(angle), std::sin(angle)};
  if (std::abs(quarters - std::round(quarters)) > 1e-14) return exact;
  return {std::round(exact.x), std::round(exact.y)};
}

void add_arc(Path& path, const Transform& ellipse, double from, double to) {
  const double sweep = std::clamp(to - from, -4 * right_angle, 4 * right_angle);
  // An eighth of a turn strays from the true circle by 4 parts in a million.
  const int pieces =
      std::max(1, static_cast<int>(std::ceil(std::abs(sweep) / (right_angle / 2) - 1e-9)));
  const double handle = 4.0 / 3 * std::tan(sweep / pieces / 4);
  for (int piece = 0; piece < pieces; ++piece) {
    const Point a = direction(from + sweep * piece / pieces);
    const Point b = direction(from + sweep * (piece + 1) / pieces);
    path.cubic_to(ellipse(a + Point{-a.y, a.x} * handle), ellipse(b - Point{-b.y, b.x} * handle),
                  ellipse(b));
  }
}

Path ellipse_path(Point radii) {
  Path path;
  path.move_to({radii.x, 0});
  add_arc(path, {.xx = radii.x, .yy = radii.y}, 0, 4 * right_angle);
  path.close();
  return path;
}

Path polyline_path(std::span<const Point> points, bool closed) {
  Path path;
  if (points.empty()) return path;
  path.points.assign(points.begin(), points.end());
  path.verbs.assign(points.size(), Verb::Line);
  path.verbs[0] = Verb::Move;
  if (closed) path.close();
  return path;
}

Path rounded_polyline_path(std::span<const Point> points, bool closed, double radius) {
  Path path;
  const auto go_to = [&](Point to) { path.verbs.empty() ? path.move_to(to) : path.line_to(to); };
  const std::size_t count = points.size();
  for (std::size_t at = 0; at < count; ++at) {
    const Point corner = points[at];
    const Point in = corner - points[(at + count - 1) % count];
    const Point out = points[(at + 1) % count] - corner;
    const double turn = std::atan2(cross(in, out), in.x * out.x + in.y * out.y);
    const double slant = std::tan(std::abs(turn) / 2);
    const double reach = std::min({radius * slant, length(in) / 2, length(out) / 2});
    if (reach < 1e-12 || (!closed && (at == 0 || at + 1 == count))) {
      go_to(corner);
      continue;
    }
    const Point along = in * (1 / length(in));
    const double fitted = reach / slant;
    const Point outward = Point{along.y, -along.x} * (turn > 0 ? 1 : -1);
    const double from = std::atan2(outward.y, outward.x);
    go_to(corner - along * reach);
    add_arc(path, shift_by(corner - along * reach - outward * fitted) * scale_by(fitted), from,
            from + turn);
  }
  if (closed && count > 0) path.close();
  return path;
}

Path box_path(const Box& box) {
  const auto [low, high] = box;
  return polyline_path(std::array{low, Point{high.x, low.y}, high, Point{low.x, high.y}}, true);
}

Path with_boxes_grown(Path path, double distance) {
  using enum Path::Verb;
  constexpr std::array box{Move, Line, Line, Line, Close};
  for (std::size_t at = 0; at < path.verbs.size() / box.size(); ++at) {
    if (!std::ranges::equal(std::span(path.verbs).subspan(at * box.size(), box.size()), box)) break;
    const std::span corners = std::span(path.points).subspan(4 * at, 4);
    const auto step = [&](Point way) {
      return way == Point{} ? way : way * (distance / length(way));
    };
    const Point along = step(corners[1] - corners[0]);
    const Point across = step(corners[3] - corners[0]);
    corners[0] = corners[0] - along - across;
    corners[1] = corners[1] + along - across;
    corners[2] = corners[2] + along + across;
    corners[3] = corners[3] - along + across;
  }
  return path;
}

void append(Path& path, const Path& more, const Transform& transform) {
  path.verbs.insert(path.verbs.end(), more.verbs.begin(), more.verbs.end());
  for (const Point point : more.points) path.points.push_back(transform(point));
}

std::shared_ptr<const Path> transformed(const Path& path, const Transform& transform) {
  auto copy = std::make_shared<Path>(path);
  for (Point& point : copy->points) point = transform(point);
  return copy;
}

Box bounds(const Path& path, const Transform& transform) {
  Box box;
  path.for_each([&](Verb verb, const Point* at) {
    if (verb == Verb::Close) return;
    box.include(transform(at[verb == Verb::Cubic ? 2 : 0]));
    if (verb != Verb::Cubic) return;
    const std::array control{transform(at[-1]), transform(at[0]), transform(at[1]),
                             transform(at[2])};
    for (const auto axis : {&Point::x, &Point::y}) {
      const auto [low, high] = std::minmax(control[1].*axis, control[2].*axis);
      if (low < box.low.*axis || high > box.high.*axis)
        include_turning_points(box, control.data(), axis);
    }
  });
  return box;
}

}  // namespace appl
