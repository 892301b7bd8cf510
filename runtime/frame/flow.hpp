#pragma once

#include <appl/space.hpp>

namespace appl {

/// Places in a view, in rows.
struct Probes {
  Point first{};
  double spacing = 1;
  int columns = 1, rows = 1;

  [[nodiscard]] Point at(int column, int row) const {
    return first + Point{1.0 * column, 1.0 * row} * spacing;
  }
};

/// The optic flow: for each place, how far the surface that shows there has moved in the view.
/// Nothing where there is none. A flat picture counts as the boxes of its shapes.
std::vector<std::optional<Point>> flow_between(const Space& before, const Space& now,
                                               const Probes& probes);

}  // namespace appl
