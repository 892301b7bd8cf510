#include "stdlib/prelude/morphing/rings.hpp"

#include "runtime/frame/extent.hpp"
#include "runtime/frame/stopping.hpp"

namespace appl::stdlib {
namespace {

/// Finds the rings whose boxes may hold a point, without looking at all of them.
class RingGrid {
public:
  explicit RingGrid(const std::vector<Ring>& rings)
      : side_(static_cast<std::size_t>(std::sqrt(rings.size())) + 1), cells_(side_ * side_) {
    for (const Ring& ring : rings) whole_.include(ring.box);
    for (std::size_t at = 0; at < rings.size(); ++at) {
      allow_stop();
      if (!rings[at].contour.closed) continue;
      const auto [low, high] = rings[at].box;
      for (std::size_t row = step(low, &Point::y); row <= step(high, &Point::y); ++row) {
        for (std::size_t column = step(low, &Point::x); column <= step(high, &Point::x); ++column)
          cells_[row * side_ + column].push_back(at);
      }
    }
  }

  [[nodiscard]] const std::vector<std::size_t>& near(Point point) const {
    return cells_[step(point, &Point::y) * side_ + step(point, &Point::x)];
  }

private:
  [[nodiscard]] std::size_t step(Point point, double Point::*axis) const {
    const double share = (point.*axis - whole_.low.*axis) / (whole_.size().*axis);
    return share > 0
               ? std::min(static_cast<std::size_t>(share * static_cast<double>(side_)), side_ - 1)
               : 0;
  }

  std::size_t side_;
  std::vector<std::vector<std::size_t>> cells_;
  Box whole_;
};

}  // namespace

Contour reversed(const Contour& contour) {
  Contour back{.closed = contour.closed};
  for (auto point = contour.points.rbegin(); point != contour.points.rend(); ++point) {
    allow_stop_at(back.points.size());
    back.add(*point);
  }
  return back;
}

std::vector<Ring> rings_of(const Path& path) {
  std::vector<Ring> rings;
  std::vector<double> areas;
  for (Contour& contour : flatten(path, 2e-5)) {
    if (contour.points.empty()) continue;
    const Box box = box_around(contour.points);
    areas.push_back(contour.closed ? contour.signed_area() : 0);
    rings.push_back({std::move(contour), box});
  }
  const RingGrid grid(rings);
  for (std::size_t at = 0; at < rings.size(); ++at) {
    allow_stop();
    const Point start = rings[at].contour.points[0];
    int winding = 0;
    std::optional<std::size_t> outer;
    for (const std::size_t other : grid.near(start)) {
      if (areas[at] == 0 || other == at || !contains(rings[other].box, rings[at].box)) continue;
      const int turns = rings[other].contour.winding_about(start);
      const bool is_tighter = !outer || std::abs(areas[other]) < std::abs(areas[*outer]);
      if (turns * areas[at] < 0 && std::abs(areas[other]) > std::abs(areas[at]) && is_tighter)
        outer = other;
      winding += turns;
    }
    rings[at].is_hole = outer && winding * areas[at] < 0;
    if (rings[at].is_hole) rings[*outer].holes.push_back(at);
  }
  for (std::size_t at = 0; at < rings.size(); ++at) {
    Ring& ring = rings[at];
    ring.was_reversed = areas[at] != 0 && (areas[at] < 0) != ring.is_hole;
    if (ring.was_reversed) ring.contour = reversed(ring.contour);
  }
  return rings;
}

std::vector<Path> islands_of(const Path& path) {
  const std::vector<Ring> rings = rings_of(path);
  std::vector<Path> islands;
  for (const Ring& outer : rings) {
    if (outer.is_hole) continue;
    Path& island = islands.emplace_back();
    for (std::vector pending{&outer}; !pending.empty();) {
      const Ring& ring = *pending.back();
      pending.pop_back();
      append(island, polyline_path(ring.contour.points, ring.contour.closed));
      for (const std::size_t hole : ring.holes) pending.push_back(&rings[hole]);
    }
  }
  return islands;
}

}  // namespace appl::stdlib
