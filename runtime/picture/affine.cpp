#include "runtime/picture/affine.hpp"

#include "runtime/frame/path.hpp"

namespace appl::vm {
namespace {

/// Stands in for a scale of 0 wherever that would have to be undone.
constexpr double least_scale = 1e-12;

Transform linear_part(double angle, double scale) {
  const Point axis = (angle == 0 ? Point{1, 0} : direction(angle)) * scale;
  return {axis.x, axis.y, -axis.y, axis.x};
}

/// So that a matrix which has been undone is no stretch at all.
Transform tidied(Transform matrix) {
  for (double* entry : {&matrix.xx, &matrix.yx, &matrix.xy, &matrix.yy}) {
    if (std::abs(*entry - std::round(*entry)) < 1e-13) *entry = std::round(*entry) + 0.0;
  }
  return matrix;
}

/// In a mirror, a turn goes the other way.
double handedness(const Transform& matrix) { return determinant(matrix) < 0 ? -1 : 1; }

}  // namespace

bool Placement::is_flat() const {
  return std::abs(scale) < least_scale || std::abs(determinant(matrix)) < least_scale;
}

Transform to_similarity(const Placement& placement) {
  Transform transform = linear_part(placement.angle, placement.scale);
  transform.dx = placement.at.x;
  transform.dy = placement.at.y;
  return transform;
}

Transform to_transform(const Placement& placement) {
  const Transform similarity = to_similarity(placement);
  return placement.is_stretched() ? similarity * placement.matrix : similarity;
}

Placement compose(const Placement& outer, const Placement& inner) {
  const Point turned = without_shift(to_transform(outer))(inner.at);
  const Point at = outer.at + turned;
  const double size = std::abs(turned.x) + std::abs(turned.y);
  Placement whole{{without_speck(at.x, size), without_speck(at.y, size)},
                  outer.angle + inner.angle,
                  outer.scale * inner.scale,
                  inner.matrix};
  if (!outer.is_stretched()) return whole;
  const double turn = handedness(outer.matrix) * inner.angle;
  whole.angle = outer.angle + turn;
  whole.matrix =
      tidied(linear_part(-turn, 1) * outer.matrix * linear_part(inner.angle, 1) * inner.matrix);
  return whole;
}

Placement within(const Placement& outer, const Placement& whole) {
  const double scale = std::abs(outer.scale) < least_scale ? least_scale : outer.scale;
  const Placement unturned{linear_part(-outer.angle, 1 / scale)(whole.at - outer.at),
                           whole.angle - outer.angle, whole.scale / scale, whole.matrix};
  if (!outer.is_stretched()) return unturned;
  return compose({.matrix = inverse(undoable(outer.matrix))}, unturned);
}

Transform undoable(Transform matrix) {
  constexpr double nudge = 1e-6;
  while (std::abs(determinant(matrix)) < nudge * nudge / 2) {
    matrix.xx += std::max(nudge, 1e-12 * std::abs(matrix.xx));
    matrix.yy += std::max(nudge, 1e-12 * std::abs(matrix.yy));
  }
  return matrix;
}

}  // namespace appl::vm
