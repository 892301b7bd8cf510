// Which points are next to which, by Boost's Voronoi diagram.
#include <boost/polygon/voronoi.hpp>

#include "runtime/frame/extent.hpp"
#include "runtime/frame/stoppable.hpp"
#include "runtime/vm/elements.hpp"
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {
namespace {

using Diagram = boost::polygon::voronoi_diagram<double>;
using Positions = std::vector<std::vector<std::size_t>>;

/// Boost is exact for whole numbers, so the points are put on a fine grid. Of those that then
/// coincide, one stands for all.
Positions read_diagram(const Call& call, Positions (*read)(const Diagram&, std::size_t)) {
  std::vector<Point> points;
  for (const Value pair : call.list(0).items) points.push_back(vm::to_pair(pair, call.word));
  constexpr std::size_t many = 10'000;
  return run_stoppably(points.size() > many, [points, read] {
    const Box box = box_around(points);
    const double fineness = 0x1p30 / std::max({box.size().x, box.size().y, 1e-100});
    boost::polygon::default_voronoi_builder builder;
    for (const Point point : points)
      builder.insert_point(static_cast<int>(std::lround((point.x - box.low.x) * fineness)),
                           static_cast<int>(std::lround((point.y - box.low.y) * fineness)));
    Diagram diagram;
    builder.construct(&diagram);
    return read(diagram, points.size());
  });
}

/// The points whose cells meet at a corner lie on a circle with no other inside it.
Positions triangles_in(const Diagram& diagram, std::size_t /*count*/) {
  Positions triangles;
  for (const auto& corner : diagram.vertices()) {
    const auto* first = corner.incident_edge();
    for (const auto* edge = first->rot_next(); edge->rot_next() != first; edge = edge->rot_next())
      triangles.push_back({first->cell()->source_index(), edge->cell()->source_index(),
                           edge->rot_next()->cell()->source_index()});
  }
  return triangles;
}

Positions neighbours_in(const Diagram& diagram, std::size_t count) {
  Positions neighbours(count);
  for (const auto& edge : diagram.edges())
    neighbours[edge.cell()->source_index()].push_back(edge.twin()->cell()->source_index());
  return neighbours;
}

Value counted_from_one(const Call& call, const Positions& all) {
  std::vector<Value> lists;
  for (const std::vector<std::size_t>& each : all) {
    std::vector<Value> positions;
    for (const std::size_t index : each) positions.emplace_back(static_cast<double>(index + 1));
    lists.push_back(vm::make_list(call.machine, positions, Kind::Aggregate));
  }
  return vm::make_list(call.machine, lists, Kind::Aggregate);
}

}  // namespace

void install_triangulation(Library& library) {
  library
      .function(
          "DELAUNAY(PAIRS)",
          [](const Call& call) { return counted_from_one(call, read_diagram(call, triangles_in)); })
      .gives(Kind::Aggregate)
      .pure()
      .help(
          "The triangles that join some points with no point inside any triangle's circle. Each is "
          "three\npositions in PAIRS, anticlockwise.");
  library
      .function("_ADJACENT(PAIRS)",
                [](const Call& call) {
                  return counted_from_one(call, read_diagram(call, neighbours_in));
                })
      .gives(Kind::Aggregate);
}

}  // namespace appl::stdlib
