#pragma once

#include <appl/geometry.hpp>

namespace appl::stdlib {

/// The outlines between two paths. Outlines and holes are paired by nearness, wound the same way,
/// and started where their points have least far to travel. One with no partner grows from a
/// point, or shrinks to one.
class OutlineMorph {
public:
  /// How one of the two is painted.
  struct Look {
    bool is_stroked;  ///< Then even a point is a dot, so others must start under it.
    bool is_fixed;    ///< It must start and run as it does, lest its dashes or arrowheads jump.
    bool has_gradient = false;  ///< Then others must start within its bounds, which that spans.
  };

  OutlineMorph() = default;
  OutlineMorph(const Path& from, Look from_look, const Path& to, Look to_look);

  [[nodiscard]] Path at(double t) const;
  [[nodiscard]] std::size_t bytes() const { return 2 * to_.size() * sizeof(Point); }

private:
  Path from_;
  std::vector<Point> to_;  ///< One for each point of `from_`.
};

}  // namespace appl::stdlib
