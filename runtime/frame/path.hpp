#pragma once

#include <appl/geometry.hpp>
#include <array>
#include <cmath>
#include <memory>
#include <span>

/// Building and measuring paths.
namespace appl {

inline double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
inline double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
inline double length(Point p) { return std::sqrt(p.x * p.x + p.y * p.y); }
inline Point lerp(Point a, Point b, double t) {
  return {std::lerp(a.x, b.x, t), std::lerp(a.y, b.y, t)};
}

inline double determinant(const Transform& t) { return t.xx * t.yy - t.xy * t.yx; }
/// Along x, which is every way unless the transform stretches.
inline double scale_of(const Transform& t) { return length({t.xx, t.yx}); }
inline Transform shift_by(Point offset) { return {.dx = offset.x, .dy = offset.y}; }
inline Transform scale_by(double factor) { return {.xx = factor, .yy = factor}; }
inline Transform without_shift(const Transform& t) { return {t.xx, t.yx, t.xy, t.yy}; }
inline Transform inverse(const Transform& t) {
  return scale_by(1 / determinant(t)) * Transform{t.yy, -t.yx, -t.xy, t.xx} * shift_by(t({}) * -1);
}
/// Entry by entry.
inline Transform lerp(const Transform& a, const Transform& b, double t) {
  return {std::lerp(a.xx, b.xx, t), std::lerp(a.yx, b.yx, t), std::lerp(a.xy, b.xy, t),
          std::lerp(a.yy, b.yy, t), std::lerp(a.dx, b.dx, t), std::lerp(a.dy, b.dy, t)};
}
/// Whether it only moves, turns, scales and perhaps mirrors, so that circles stay round.
inline bool keeps_shape(const Transform& t) {
  return std::abs(determinant(t)) >=
         (1 - 1e-12) * (t.xx * t.xx + t.yx * t.yx + t.xy * t.xy + t.yy * t.yy) / 2;
}
/// It turns the short way round.
Transform between(const Transform& from, const Transform& to, double t);

/// 0 if a result is no more than the rounding error of working with numbers of this size. Otherwise
/// a picture that has come back to an axis would PRINT as 1e-16.
inline double without_speck(double result, double size) {
  return std::abs(result) < 1e-13 * size ? 0 : result;
}

/// The point at distance 1 in that direction; exact at right angles.
Point direction(double angle);

inline Transform turn_by(double angle) {
  const Point along = direction(angle);
  return {along.x, along.y, -along.y, along.x};
}
/// What a transform makes of a direction.
inline double angle_through(const Transform& t, double angle) {
  const Point along = without_shift(t)(direction(angle));
  return std::atan2(along.y, along.x);
}

/// `control` is the start, two handles and the end.
inline Point cubic_at(const Point* control, double t) {
  const double u = 1 - t;
  return control[0] * (u * u * u) + control[1] * (3 * u * u * t) + control[2] * (3 * u * t * t) +
         control[3] * (t * t * t);
}

using Cubic = std::array<Point, 4>;

/// The curve between two of its parameters, which may fall.
Cubic part_of(const Cubic& curve, double from, double to);

/// The straight pieces that such a curve needs, so as to stray from it by no more than `allowed`.
inline int pieces_for(const Point* control, double allowed, double most) {
  const double bend = std::max(length(control[0] - control[1] * 2 + control[2]),
                               length(control[1] - control[2] * 2 + control[3]));
  const double needed = std::ceil(std::sqrt(0.75 * bend / allowed));
  return needed > 1 ? static_cast<int>(std::min(needed, most)) : 1;
}

/// Continues the path along part of an ellipse, from where it is.
void add_arc(Path& path, const Transform& ellipse, double from, double to);
Path ellipse_path(Point radii);
Path polyline_path(std::span<const Point> points, bool closed);
/// A corner's radius shrinks if its sides are too short for it.
Path rounded_polyline_path(std::span<const Point> points, bool closed, double radius);
Path box_path(const Box& box);
/// For a path made of boxes: each has its sides moved outward.
Path with_boxes_grown(Path path, double distance);
void append(Path& path, const Path& more, const Transform& transform = {});

std::shared_ptr<const Path> transformed(const Path& path, const Transform& transform);

/// Tight, even around curves.
Box bounds(const Path& path, const Transform& transform = {});

/// One outline as straight pieces. A closed one ends with its first point again.
struct Contour {
  std::vector<Point> points{};
  std::vector<double> distances{};  ///< Along it, to each point.
  bool closed = false;

  void add(Point point);
  [[nodiscard]] double length() const { return distances.back(); }
  [[nodiscard]] Point at(double distance) const;
  /// The angle in which it runs there.
  [[nodiscard]] double heading_at(double distance) const;
  /// Positive if it runs anticlockwise.
  [[nodiscard]] double signed_area() const;
  [[nodiscard]] int winding_about(Point point) const;
};

/// Curves stray by at most `tolerance` times the size of the path.
std::vector<Contour> flatten(const Path& path, double tolerance = 5e-5);

double length(const Path& path);
double area(const Path& path);
/// 0 on its stroke, or inside it if it is filled.
double distance_to_ink(const Path& path, Point place, bool filled, double thickness);

/// The part between two fractions of its length.
Path trim(const Path& path, double from, double to);

}  // namespace appl
