#include "stdlib/prelude/shapes/merging.hpp"

#include <appl/geometry.hpp>
#include <span>

#include "runtime/frame/stoppable.hpp"

namespace appl::stdlib {
namespace {

Box box_of(std::span<const clipper::Path> outlines) {
  Box box;
  for (const clipper::Path& outline : outlines) {
    for (const auto [x, y] : outline)
      box.include(Point{static_cast<double>(x), static_cast<double>(y)});
  }
  return box;
}

bool meet(const Box& a, const Box& b) {
  return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

/// Clipper sweeps from top to bottom, at a cost that grows with the square of what lies side by
/// side. So outlines that are wide are stood on end for it.
clipper::Paths solved(std::array<clipper::Paths, 2> sides, clipper::ClipType operation,
                      clipper::PolyFillType rule) {
  Box box = box_of(sides[0]);
  box.include(box_of(sides[1]));
  const auto turn = [wide = box.size().x > 2 * box.size().y](clipper::Paths& outlines, int way) {
    for (clipper::Path& outline : outlines) {
      for (clipper::IntPoint& corner : outline) {
        if (wide) corner = {-way * corner.Y, way * corner.X};
      }
    }
  };
  for (clipper::Paths& side : sides) turn(side, 1);
  clipper::Clipper solver;
  solver.AddPaths(sides[0], clipper::ptSubject, true);
  solver.AddPaths(sides[1], clipper::ptClip, true);
  clipper::Paths outlines;
  solver.Execute(operation, outlines, rule, rule);
  turn(outlines, -1);
  return outlines;
}

/// Neither side's outlines cross, and each has the inside on its left. Only those that reach the
/// other side need solving.
clipper::Paths joined_regions(std::array<clipper::Paths, 2> sides, clipper::ClipType operation) {
  const std::array boxes{box_of(sides[0]), box_of(sides[1])};
  std::array<clipper::Paths, 2> near;
  clipper::Paths apart;
  for (const std::size_t side : {0, 1}) {
    const bool counts_alone =
        operation == clipper::ctUnion || (operation == clipper::ctDifference && side == 0);
    for (clipper::Path& outline : sides[side]) {
      if (meet(box_of({&outline, 1}), boxes[1 - side])) {
        near[side].push_back(std::move(outline));
      } else if (counts_alone) {
        apart.push_back(std::move(outline));
      }
    }
  }
  clipper::Paths outlines = solved(std::move(near), operation, clipper::pftNonZero);
  std::ranges::move(apart, std::back_inserter(outlines));
  return outlines;
}

struct Region {
  clipper::Paths outlines;
  Point centre;
};

/// By halves that lie apart, so that each shape meets only its neighbours.
clipper::Paths union_of(std::span<Region> regions) {
  if (regions.size() <= 1)
    return regions.empty() ? clipper::Paths() : std::move(regions[0].outlines);
  Box spread;
  for (const Region& region : regions) spread.include(region.centre);
  const auto axis = spread.size().x > spread.size().y ? &Point::x : &Point::y;
  std::ranges::stable_sort(regions, {},
                           [axis](const Region& region) { return region.centre.*axis; });
  const std::size_t half = regions.size() / 2;
  return joined_regions({union_of(regions.first(half)), union_of(regions.subspan(half))},
                        clipper::ctUnion);
}

clipper::Paths inside_of(std::vector<Filling> fillings) {
  std::vector<Region> regions;
  for (auto& [outlines, rule] : fillings) {
    outlines = solved({std::move(outlines), {}}, clipper::ctUnion, rule);
    const Point centre = box_of(outlines).centre();
    regions.push_back({std::move(outlines), centre});
  }
  return union_of(regions);
}

}  // namespace

clipper::Paths combined(std::vector<Filling> first, std::vector<Filling> second,
                        clipper::ClipType operation) {
  constexpr std::size_t few_corners = 500;
  std::size_t corners = 0;
  for (const auto* fillings : {&first, &second}) {
    for (const Filling& filling : *fillings) {
      for (const clipper::Path& outline : filling.outlines) corners += outline.size();
    }
  }
  return run_stoppably(corners > few_corners, [first = std::move(first), second = std::move(second),
                                               operation]() mutable {
    return joined_regions({inside_of(std::move(first)), inside_of(std::move(second))}, operation);
  });
}

}  // namespace appl::stdlib
