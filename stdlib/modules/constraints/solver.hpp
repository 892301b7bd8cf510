#pragma once

#include <array>

#include "runtime/frame/path.hpp"

namespace appl::stdlib::motion {

struct Constraint {
  /// Which of its points each relates: a line is two in a row.
  enum class Kind : std::uint8_t {
    Together,       ///< Two points.
    Apart,          ///< Two points, by `distance`.
    OnTrack,        ///< A point.
    InLine,         ///< A point and a line.
    Parallel,       ///< Two lines.
    Perpendicular,  ///< Two lines.
    EqualLength,    ///< Two lines.
  };

  Kind kind = Kind::Together;
  std::vector<std::size_t> points{};
  double distance = 0;
  std::vector<Contour> track{};
};

struct ConstrainedPoint {
  Point before;  ///< Where the last solution left it.
  Point now;     ///< Where it has been put since.
  bool fixed;    ///< The solver may not move it.
};

struct Solution {
  std::vector<Point> places;
  std::vector<std::size_t> unmet;  ///< The constraints that conflict.
};

/// Moves the points as little as it can, and least those that have just been put somewhere.
Solution satisfy(const std::vector<ConstrainedPoint>& points,
                 const std::vector<Constraint>& constraints);

}  // namespace appl::stdlib::motion
