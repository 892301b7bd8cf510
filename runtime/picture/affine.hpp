#pragma once

#include <appl/geometry.hpp>

namespace appl::vm {

/// Where a picture is, measured from its origin. `matrix` applies first, then `scale` and `angle`.
/// They are kept apart because the pen takes the scale and not the matrix.
struct Placement {
  Point at{};
  double angle = 0;
  double scale = 1;
  Transform matrix{};  ///< With no shift.

  bool operator==(const Placement&) const = default;
  /// Whether it squashes everything to a line or a point, so that it cannot be undone.
  [[nodiscard]] bool is_flat() const;
  [[nodiscard]] bool is_stretched() const {
    return matrix.xx != 1 || matrix.yx != 0 || matrix.xy != 0 || matrix.yy != 1;
  }
};

Transform to_transform(const Placement& placement);
/// Without its matrix: what a node's transform may be.
Transform to_similarity(const Placement& placement);

/// `inner` first, then `outer`.
Placement compose(const Placement& outer, const Placement& inner);
/// The placement that gives `whole` when `outer` follows it.
Placement within(const Placement& outer, const Placement& whole);

/// The matrix itself, unless it flattens everything; then one that very nearly does.
Transform undoable(Transform matrix);

}  // namespace appl::vm
