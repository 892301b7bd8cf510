// The region that strokes enclose round a place.
#include "runtime/frame/extent.hpp"
#include "runtime/frame/stoppable.hpp"
#include "stdlib/natives/library.hpp"
#include "stdlib/prelude/shapes/merging.hpp"

namespace appl::stdlib {
namespace {

/// Clipper counts in whole numbers.
constexpr double steps_in_unit = 1e5;

struct Wall {
  std::vector<Point> points;
  Box box;
};

clipper::IntPoint in_steps(Point point) {
  constexpr double farthest = 1e7;
  return {std::llround(std::clamp(point.x, -farthest, farthest) * steps_in_unit),
          std::llround(std::clamp(point.y, -farthest, farthest) * steps_in_unit)};
}

/// The nearest place on a line, if it is within reach. The line's first stretch can be left out.
std::optional<Point> nearest_on(const std::vector<Point>& line, Point from, double reach,
                                double skipped) {
  std::optional<Point> nearest;
  for (std::size_t at = 1; at < line.size(); ++at) {
    const Point way = line[at] - line[at - 1];
    const double span = length(way);
    const double least = std::exchange(skipped, skipped - span);
    if (span == 0 || least > span) continue;
    const Point offset = from - line[at - 1];
    const double along =
        std::clamp((offset.x * way.x + offset.y * way.y) / span, std::max(least, 0.0), span);
    const Point place = line[at - 1] + way * (along / span);
    if (length(place - from) > reach) continue;
    reach = length(place - from);
    nearest = place;
  }
  return nearest;
}

/// The walls, and a bridge from each loose end to each wall that is across a gap from it.
clipper::Paths bridged(const std::vector<Wall>& walls, double gap) {
  clipper::Paths all;
  for (const Wall& wall : walls) {
    std::ranges::transform(wall.points, std::back_inserter(all.emplace_back()), in_steps);
    if (wall.points.empty() || wall.points.front() == wall.points.back()) continue;
    const std::vector backward(wall.points.rbegin(), wall.points.rend());
    for (const std::vector<Point>* own : {&wall.points, &backward}) {
      const Point end = own->front();
      for (const Wall& other : walls) {
        if (overlap(grown(other.box, gap / 2), grown({end, end}, gap / 2)).empty()) continue;
        const std::optional<Point> landing = &other == &wall
                                                 ? nearest_on(*own, end, gap, 3 * gap)
                                                 : nearest_on(other.points, end, gap, 0);
        if (landing) all.push_back({in_steps(end), in_steps(*landing)});
      }
    }
  }
  return all;
}

/// The innermost outline that goes round the place, or null.
const clipper::PolyNode* innermost(const clipper::PolyNode& parent, clipper::IntPoint place) {
  for (const clipper::PolyNode* child : parent.Childs) {
    if (clipper::PointInPolygon(place, child->Contour) == 0) continue;
    const clipper::PolyNode* inner = innermost(*child, place);
    return inner ? inner : child;
  }
  return nullptr;
}

/// The hole in the walls' ink, grown back to their middles so that no seam shows.
clipper::Paths enclosure(const clipper::Paths& walls, clipper::IntPoint place, double thickness) {
  // Walls that are thinner than the rest may have the place where the rest would have ink.
  for (const double share : {1.0, 0.3, 0.05}) {
    const double reach = share * thickness / 2 * steps_in_unit;
    clipper::ClipperOffset pen(2, reach / 20);
    pen.AddPaths(walls, clipper::jtRound, clipper::etOpenRound);
    clipper::PolyTree ink;
    pen.Execute(ink, reach);
    const clipper::PolyNode* hole = innermost(ink, place);
    if (!hole) break;
    if (!hole->IsHole()) continue;
    clipper::Paths region{hole->Contour};
    for (const clipper::PolyNode* island : hole->Childs) region.push_back(island->Contour);
    clipper::ReversePaths(region);
    pen.Clear();
    pen.AddPaths(region, clipper::jtMiter, clipper::etClosedPolygon);
    pen.Execute(region, reach);
    clipper::CleanPolygons(region, 2e-4 * steps_in_unit);
    return region;
  }
  return {};
}

/// Each is its xs and its ys.
std::vector<Wall> walls_in(const Call& call) {
  std::vector<Wall> walls;
  for (const Value each : call.list(0).items) {
    const vm::Items& parts = vm::to_list(each, call.word).items;
    if (parts.size() != 2) vm::fail_kind(each, call.word, "a wall");
    const vm::Items& xs = vm::to_list(parts[0], call.word).items;
    const vm::Items& ys = vm::to_list(parts[1], call.word).items;
    Wall& wall = walls.emplace_back();
    for (std::size_t at = 0; at < std::min(xs.size(), ys.size()); ++at) {
      wall.points.push_back({vm::to_finite(xs[at], call.word), vm::to_finite(ys[at], call.word)});
      wall.box.include(wall.points.back());
    }
  }
  return walls;
}

/// The xs and ys of one outline, which goes out to each island and back along the same line.
Value enclosed(const Call& call) {
  const clipper::Paths rings = run_stoppably(
      true, [walls = walls_in(call), place = in_steps({call.finite(1), call.finite(2)}),
             thickness = std::max(extent(call, 3), 1e-3), gap = extent(call, 4)] {
        return enclosure(bridged(walls, gap + thickness), place, thickness);
      });
  vm::Heap& heap = call.machine.heap;
  auto &xs = heap.make<vm::Aggregate>(), &ys = heap.make<vm::Aggregate>();
  const auto add = [&](clipper::IntPoint point) {
    xs.append(heap, static_cast<double>(point.X) / steps_in_unit);
    ys.append(heap, static_cast<double>(point.Y) / steps_in_unit);
  };
  std::optional<clipper::IntPoint> home;
  for (const clipper::Path& ring : rings) {
    if (ring.empty()) continue;
    std::ranges::for_each(ring, add);
    add(ring[0]);
    if (home) add(*home);
    home = home.value_or(ring[0]);
  }
  auto& both = heap.make<vm::Aggregate>();
  for (vm::Aggregate* list : {&xs, &ys}) both.append(heap, list);
  return &both;
}

}  // namespace

void install_enclosure(Library& library) {
  library.function("_ENCLOSED(WALLS, east, north, thickness, gap)", enclosed)
      .gives(Kind::Aggregate);
}

}  // namespace appl::stdlib
