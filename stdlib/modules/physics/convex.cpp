#include "stdlib/modules/physics/convex.hpp"

#include <numbers>
#include <optional>

namespace appl::stdlib::motion {
namespace {

std::optional<Polygon> as_convex(const Contour& outline) {
  Polygon corners = outline.points;
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  if (corners.size() > 1 && corners.front() == corners.back()) corners.pop_back();
  if (outline.signed_area() < 0) std::ranges::reverse(corners);
  const std::size_t count = corners.size();
  double turned = 0;
  for (std::size_t at = 0; at < count; ++at) {
    const Point before = corners[(at + 1) % count] - corners[at];
    const Point after = corners[(at + 2) % count] - corners[(at + 1) % count];
    turned += std::abs(std::atan2(cross(before, after), dot(before, after)));
  }
  // A dent or a second loop makes it turn by more than once round.
  return turned < 2 * std::numbers::pi + 1e-6 ? std::optional(corners) : std::nullopt;
}

std::vector<Polygon> fan(const Polygon& corners, std::size_t most_corners) {
  std::vector<Polygon> pieces;
  for (std::size_t first = 1; first + 1 < corners.size(); first += most_corners - 2) {
    Polygon& piece = pieces.emplace_back(Polygon{corners[0]});
    for (std::size_t at = first; at < corners.size() && piece.size() < most_corners; ++at)
      piece.push_back(corners[at]);
  }
  return pieces;
}

/// Where an edge enters and leaves a level slab.
struct Crossing {
  double bottom;
  double top;
  int winding;
};

std::vector<Crossing> crossings(const std::vector<Contour>& outlines, double bottom, double top) {
  std::vector<Crossing> found;
  for (const Contour& outline : outlines) {
    Point from = outline.points.back();
    for (const Point to : outline.points) {
      const auto x_at = [&](double y) {
        return std::lerp(from.x, to.x, (y - from.y) / (to.y - from.y));
      };
      if (std::min(from.y, to.y) <= bottom && std::max(from.y, to.y) >= top)
        found.push_back({x_at(bottom), x_at(top), to.y > from.y ? 1 : -1});
      from = to;
    }
  }
  std::ranges::stable_sort(found, {}, [](const Crossing& each) { return each.bottom + each.top; });
  return found;
}

/// Slices at the height of each corner, which copes with holes and dents alike.
std::vector<Polygon> trapezoids(const std::vector<Contour>& outlines, bool even_odd) {
  std::vector<double> levels;
  for (const Contour& outline : outlines) {
    for (const Point point : outline.points) levels.push_back(point.y);
  }
  std::ranges::sort(levels);
  levels.erase(std::unique(levels.begin(), levels.end()), levels.end());
  std::vector<Polygon> pieces;
  for (std::size_t slab = 1; slab < levels.size(); ++slab) {
    const double bottom = levels[slab - 1];
    const double top = levels[slab];
    int winding = 0;
    Crossing left{};
    for (const Crossing& edge : crossings(outlines, bottom, top)) {
      if (winding == 0) left = edge;
      winding = even_odd ? 1 - winding : winding + edge.winding;
      if (winding != 0) continue;
      pieces.push_back({{left.bottom, bottom},
                        {std::max(edge.bottom, left.bottom), bottom},
                        {std::max(edge.top, left.top), top},
                        {left.top, top}});
    }
  }
  return pieces;
}

}  // namespace

std::vector<Polygon> convex_pieces(const std::vector<Contour>& outlines, bool even_odd,
                                   std::size_t most_corners) {
  const std::optional<Polygon> whole = outlines.size() == 1 ? as_convex(outlines[0]) : std::nullopt;
  return whole ? fan(*whole, most_corners) : trapezoids(outlines, even_odd);
}

std::vector<Polygon> stroke_pieces(const Contour& line, double thickness) {
  std::vector<Polygon> boxes;
  for (std::size_t at = 1; at < line.points.size(); ++at) {
    const Point from = line.points[at - 1];
    const Point to = line.points[at];
    if (from == to) continue;
    const Point side = Point{from.y - to.y, to.x - from.x} * (thickness / 2 / length(to - from));
    boxes.push_back({from - side, to - side, to + side, from + side});
  }
  return boxes;
}

}  // namespace appl::stdlib::motion
