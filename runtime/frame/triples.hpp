#pragma once

#include <appl/space.hpp>
#include <cmath>

/// Places and turns in three dimensions.
namespace appl {

inline double dot(Triple a, Triple b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Triple cross(Triple a, Triple b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double norm(Triple a) { return std::sqrt(dot(a, a)); }
/// What has no direction is given `otherwise`.
inline Triple unit(Triple a, Triple otherwise = {}) {
  const double size = norm(a);
  return std::isnormal(size) ? a * (1 / size) : otherwise;
}
inline Triple part_way(Triple a, Triple b, double t) {
  return {std::lerp(a.x, b.x, t), std::lerp(a.y, b.y, t), std::lerp(a.z, b.z, t)};
}
/// Some direction at right angles to it.
inline Triple across_from(Triple way) {
  return unit(cross(std::abs(unit(way).y) < 0.9 ? Triple{0, 1, 0} : Triple{1, 0, 0}, way),
              {1, 0, 0});
}

/// A ball that holds something. It starts empty.
struct Ball {
  Triple centre{};
  double radius = -1;

  [[nodiscard]] bool empty() const { return radius < 0; }
  void include(const Ball& other);
};

inline Triple widened(const Mesh::Vector& v) { return {v[0], v[1], v[2]}; }
inline Mesh::Vector narrowed(Triple t) {
  return {static_cast<float>(t.x), static_cast<float>(t.y), static_cast<float>(t.z)};
}

inline double volume_of(const Placing& p) { return dot(p.x, cross(p.y, p.z)); }
/// One that flattens is not, however its sums are rounded.
inline bool is_mirroring(const Placing& p) {
  return volume_of(p) < -1e-12 * norm(p.x) * norm(p.y) * norm(p.z);
}
inline Placing scaling(Triple by) { return {{by.x, 0, 0}, {0, by.y, 0}, {0, 0, by.z}}; }
inline Placing in_plane(const Transform& t) {
  return {{t.xx, t.yx, 0}, {t.xy, t.yy, 0}, {0, 0, 1}, {t.dx, t.dy, 0}};
}
/// Takes the normals of a surface to those of the placed one, but for their length.
inline Placing for_normals(const Placing& p) {
  return {cross(p.y, p.z), cross(p.z, p.x), cross(p.x, p.y)};
}
/// The most that it lengthens anything, or if it shears a little more.
double stretch_of(const Placing& placing);
/// If it flattens everything, that of one which very nearly does.
Placing undone(Placing placing);
std::array<Triple, 8> corners_of(const Extent& extent);

/// An orientation, as a quaternion of length 1.
struct Orientation {
  double w = 1;
  Triple v{};

  bool operator==(const Orientation&) const = default;
  /// `inner` first, then this.
  Orientation operator*(const Orientation& inner) const {
    return {w * inner.w - dot(v, inner.v), inner.v * w + v * inner.w + cross(v, inner.v)};
  }
};

/// Right-handed. The axis need not have length 1.
Orientation turn_around(Triple axis, double angle);
Orientation normalised(Orientation turn);
/// Along the shortest arc.
Orientation part_way(Orientation from, Orientation to, double t);
Placing to_placing(Orientation turn);
/// The turn that keeps the direction of its x axis, and the plane of its x and y.
Orientation orientation_of(const Placing& placing);
/// It turns along the shortest arc.
Placing part_way(const Placing& from, const Placing& to, double t);

}  // namespace appl
