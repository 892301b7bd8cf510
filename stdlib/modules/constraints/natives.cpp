// The solver of the constraints module.
#include "runtime/picture/outline.hpp"
#include "stdlib/modules/constraints/solver.hpp"
#include "stdlib/prelude/shared/simulating.hpp"

namespace appl::stdlib {
namespace {

using motion::Constraint;

/// A row is a kind, the positions of its points, and a distance.
Constraint constraint_of(const Call& call, Value row, Picture& track, std::size_t points) {
  constexpr std::array<std::size_t, 7> arities{2, 2, 1, 3, 4, 4, 4};
  std::vector<Value> items = row_of(call, row, 3).copy();
  const Call parts{call.machine, items, "a constraint"};
  const std::size_t kind = choice(parts, 0, "pin bar track line parallel perpendicular equal");
  Constraint constraint{.kind = static_cast<Constraint::Kind>(kind), .distance = extent(parts, 2)};
  for (const Value position : row_of(call, items[1], arities[kind])) {
    constraint.points.push_back(static_cast<std::size_t>(
        std::clamp(vm::to_finite(position, call.word), 1.0, static_cast<double>(points)) - 1));
  }
  if (constraint.kind == Constraint::Kind::OnTrack) {
    vm::Scene& scene = call.machine.scene;
    constraint.track = flatten(vm::outlines_in(scene, track, scene.system_origin()), 2e-6);
    std::erase_if(constraint.track, [](const Contour& each) { return each.points.empty(); });
  }
  return constraint;
}

/// Gives the points' places, and the positions of the constraints that conflict.
Value satisfied(const Call& call) {
  vm::Heap& heap = call.machine.heap;
  call.machine.bindings.refresh(call.picture(2), vm::Geometry);
  std::vector<motion::ConstrainedPoint> points;
  for (const Value row : call.list(0).items) {
    const vm::Items& items = row_of(call, row, 3);
    points.push_back(
        {vm::to_pair(items[0], call.word), vm::to_pair(items[1], call.word), items[2].truth()});
  }
  std::vector<Constraint> constraints;
  const vm::Items& tracks = row_of(call, call[2], call.list(1).items.size());
  for (const Value row : call.list(1).items) {
    constraints.push_back(
        constraint_of(call, row, tracks[constraints.size()].as<Picture>(), points.size()));
  }
  const motion::Solution solution = motion::satisfy(points, constraints);
  return aggregate_of(
      heap, std::array{aggregate_of(heap, solution.places,
                                    [&](Point place) { return vm::make_pair(heap, place); }),
                       aggregate_of(heap, solution.unmet,
                                    [](std::size_t at) { return static_cast<double>(at + 1); })});
}

/// The pictures that a line was made from, or that a collection holds.
Value followed(const Call& call) {
  Picture& line = call.picture(0);
  if (line.is_collection()) return &line;
  if (line.source) return line.source;
  return &call.machine.scene.make(vm::Collection{});
}

}  // namespace

void install_constraints(Library& library) {
  library.function("_FOLLOWED(P.0)", followed).gives(Kind::Picture);
  library.function("_SATISFIED(PLACES, RULES, P.tracks)", satisfied).gives(Kind::Aggregate);
}

}  // namespace appl::stdlib
