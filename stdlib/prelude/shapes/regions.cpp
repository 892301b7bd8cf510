// The insides of pictures: what lies in them, and their unions, intersections and differences.

#include "runtime/frame/path.hpp"
#include "runtime/picture/outline.hpp"
#include "runtime/picture/placement.hpp"
#include "stdlib/natives/library.hpp"
#include "stdlib/prelude/shapes/merging.hpp"
#include "stdlib/prelude/shapes/path.hpp"

namespace appl::stdlib {
namespace {

/// Clipper counts in whole numbers. This is as many as it takes quickly, across both pictures.
constexpr double grid_steps = 1e9;

std::vector<Filling> fillings_of(vm::Scene& scene, Picture& picture, const Picture& frame,
                                 const Transform& to_grid) {
  std::vector<Filling> fillings;
  vm::for_each_finest_shape(scene, picture, frame, [&](Picture& shape, const Transform& transform) {
    allow_stop();
    const bool even_odd = vm::settings(shape.style.finish).even_odd;
    fillings.push_back({{}, even_odd ? clipper::pftEvenOdd : clipper::pftNonZero});
    for (const Contour& contour : flatten(*vm::outline_of(scene, shape), 1e-5)) {
      clipper::Path& outline = fillings.back().outlines.emplace_back();
      for (const Point point : contour.points) {
        const Point on_grid = to_grid(transform(point));
        outline.emplace_back(std::llround(on_grid.x), std::llround(on_grid.y));
      }
    }
  });
  return fillings;
}

Value combine(const Call& call, clipper::ClipType operation) {
  vm::Scene& scene = call.machine.scene;
  const Picture& frame = scene.origin_in(call.machine.context());
  Box both;
  for (const std::size_t index : {1, 2}) {
    call.machine.bindings.refresh(call.picture(index), vm::Geometry);
    call.machine.unfolding.update(call.picture(index));
    both.include(bounds(vm::outlines_in(scene, call.picture(index), frame)));
  }
  const double step = std::max(length(both.size()), 1e-9) / grid_steps;
  const Transform to_grid = scale_by(1 / step) * shift_by(both.centre() * -1);
  const clipper::Paths outlines =
      combined(fillings_of(scene, call.picture(1), frame, to_grid),
               fillings_of(scene, call.picture(2), frame, to_grid), operation);
  Path result;
  for (const clipper::Path& outline : outlines) {
    std::vector<Point> points;
    for (const auto [x, y] : outline)
      points.push_back(Point{static_cast<double>(x), static_cast<double>(y)} * step);
    append(result, polyline_path(points, true));
  }
  const Point centre = bounds(result).centre();
  const auto centred = transformed(result, shift_by(centre * -1));
  const Picture* model = first_styled(scene, call.picture(1), false);
  Picture& made = scene.make_in(call.machine.context(), Freeform(centred), both.centre() + centre);
  if (model) made.style = model->style;
  vm::change_setting(made.style.finish, &vm::Finish::heads, {});
  return &made;
}

bool is_inside(const Call& call) {
  vm::Scene& scene = call.machine.scene;
  Picture& holder = call.picture(1);
  const Picture& frame = vm::coordinates_of(scene, holder);
  call.machine.bindings.refresh(holder, vm::Geometry);
  if (call[0].is_picture()) call.machine.bindings.refresh(call.picture(0), vm::Geometry);
  const Point place = call[0].is_picture() ? vm::place_in(scene, call.picture(0), frame)
                                           : vm::to_pair(call[0], "ISINSIDE");
  bool inside = false;
  vm::for_each_finest_shape(scene, holder, frame, [&](Picture& shape, const Transform& transform) {
    const Box box = bounds(*vm::outline_of(scene, shape), transform);
    if (inside || place.x < box.low.x || place.x > box.high.x || place.y < box.low.y ||
        place.y > box.high.y)
      return;
    Path placed;
    append(placed, *vm::outline_of(scene, shape), transform);
    int winding = 0;
    for (const Contour& contour : flatten(placed)) winding += contour.winding_about(place);
    inside = inside || (vm::settings(shape.style.finish).even_odd ? winding % 2 : winding) != 0;
  });
  return inside;
}

}  // namespace

void install_regions(Library& library) {
  for (const auto& [word, each] : {std::pair("NEWUNION", clipper::ctUnion),
                                   {"NEWINTERSECTION", clipper::ctIntersection},
                                   {"NEWDIFFERENCE", clipper::ctDifference},
                                   {"NEWEXCLUSION", clipper::ctXor}}) {
    library
        .maker(std::string(word) + " P.0 from P.1 and P.2",
               [operation = each](const Call& call) { return combine(call, operation); })
        .constructs();
  }
  library.state("$place INSIDE P.0", is_inside);
}

}  // namespace appl::stdlib
