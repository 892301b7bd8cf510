#pragma once

#include <appl/geometry.hpp>

namespace appl::vm {

/// The outlines between two paths. Outlines and holes are paired by nearness, wound the same way,
/// and started where their points have least far to travel. One with no partner grows from a
/// point, or shrinks to one.
class Morph {
public:
  Morph(const Path& from, const Path& to);

  [[nodiscard]] Path at(double t) const;
  [[nodiscard]] std::size_t point_count() const { return from_.points.size(); }

private:
  Path from_;
  std::vector<Point> to_;  ///< One for each point of `from_`.
};

}  // namespace appl::vm
