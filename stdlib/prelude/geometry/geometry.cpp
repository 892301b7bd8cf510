// Where a picture is.
#include "runtime/frame/path.hpp"
#include "runtime/picture/depth.hpp"
#include "runtime/picture/placement.hpp"
#include "stdlib/natives/library.hpp"
#include "stdlib/prelude/geometry/position.hpp"

namespace appl::stdlib {
namespace {

using vm::Facets;
using Axis = double Point::*;

Facets facet_of(Axis axis) { return axis == &Point::x ? vm::Across : vm::Upward; }
Point position(const Call& call) { return vm::position_of(call.machine.scene, call.picture(0)); }
void move(const Call& call, Point place) {
  vm::move_to(call.machine.scene, call.picture(0), place);
}

Point on_screen(const Call& call) {
  return vm::place_in(call.machine.scene, call.picture(0), call.machine.scene.system_origin());
}

void move_on_screen(const Call& call, Point place) {
  vm::Scene& scene = call.machine.scene;
  const Picture& frame = vm::coordinates_of(scene, call.picture(0));
  if (vm::space_between(scene, call.picture(0), scene.system_origin()))
    vm::fail(fmt::format("{} cannot be set in a space, where many places look alike", call.word),
             "set SPACEPOSITION");
  if (frame.origin())
    call.machine.bindings.refresh(*call.picture(0).origin(), vm::Position | vm::Turn | vm::Origins);
  move(call, vm::to_transform(vm::placement_in(scene.system_origin(), frame))(place));
}

/// Whether its placement can be read and set with no more ado.
bool moves_by_itself(const Picture& picture) {
  return !picture.is_placeless() && !picture.fixed && !picture.settled;
}

template <Axis axis>
double* coordinate(Picture& picture) {
  return moves_by_itself(picture) ? &(picture.place().at.*axis) : nullptr;
}

template <double vm::Placement::*part>
double* placed(Picture& picture) {
  return moves_by_itself(picture) ? &(picture.place().*part) : nullptr;
}

Box bounds(const Call& call) {
  vm::Scene& scene = call.machine.scene;
  const Box box = vm::bounds_in(scene, call.picture(0), vm::coordinates_of(scene, call.picture(0)));
  return box.empty() ? Box{position(call), position(call)} : box;
}

Library::Entry add_number(Library& library, const std::string& word, vm::Native read,
                          Facets reads) {
  return library.attribute(word + " of P.0", std::move(read)).gives(Kind::Number).reads(reads);
}

/// An attribute that is set by sliding the picture along one axis.
Library::Entry add_coordinate(Library& library, const std::string& word, Axis axis,
                              const std::function<double(const Call&)>& read, Facets also) {
  return add_number(library, word, read, facet_of(axis) | also)
      .writes(facet_of(axis))
      .set_by([=](const Call& call) {
        Point place = position(call);
        place.*axis =
            also == vm::NoFacets ? call.finite(1) : place.*axis + call.finite(1) - read(call);
        move(call, place);
      });
}

void add_axis(Library& library, Axis axis, const std::string& word, const std::string& low,
              const std::string& high) {
  add_coordinate(
      library, word, axis, [axis](const Call& call) { return position(call).*axis; }, vm::NoFacets)
      .keeps_points()
      .kept_in(axis == &Point::x ? coordinate<&Point::x> : coordinate<&Point::y>);
  add_coordinate(
      library, low, axis, [axis](const Call& call) { return bounds(call).low.*axis; },
      vm::Turn | vm::Outline);
  add_coordinate(
      library, high, axis, [axis](const Call& call) { return bounds(call).high.*axis; },
      vm::Turn | vm::Outline);

  add_number(
      library, "WORLD" + word, [=](const Call& call) { return on_screen(call).*axis; },
      facet_of(axis) | vm::Origins | vm::Deep)
      .keeps_points()
      .writes(facet_of(axis))
      .set_by([=](const Call& call) {
        Point place = on_screen(call);
        place.*axis = call.finite(1);
        move_on_screen(call, place);
      });
}

}  // namespace

Value whole_position(const Call& call) {
  vm::Scene& scene = call.machine.scene;
  if (!vm::is_in_space(scene, call.picture(0))) return vm::make_pair(scene.heap, position(call));
  return vm::make_triple(scene.heap, vm::triple_of(scene, call.picture(0)));
}

void set_position(const Call& call) {
  vm::Scene& scene = call.machine.scene;
  Picture& picture = call.picture(0);
  const Picture& frame = vm::coordinates_of(scene, picture);
  if (call[1].is_picture()) {
    call.machine.bindings.refresh(call.picture(1), vm::Geometry);
    if (!vm::is_in_space(scene, picture))
      return move(call, vm::place_in(scene, call.picture(1), frame));
  } else if (!vm::is_triple(call[1])) {
    return move(call, vm::to_pair(call[1], call.word));
  }
  const Triple place = call[1].is_picture() ? vm::triple_in(scene, call.picture(1), frame)
                                            : vm::to_triple(call[1], call.word);
  move(call, {place.x, place.y});
  vm::set_z(scene, picture, place.z);
}

void install_geometry(Library& library) {
  add_axis(library, &Point::x, "X", "LEFT", "RIGHT");
  add_axis(library, &Point::y, "Y", "BOTTOM", "TOP");
  library
      .attribute("POSITION of P.0",
                 [](const Call& call) { return vm::make_pair(call.machine.heap, position(call)); })
      .gives(Kind::Aggregate)
      .keeps_points()
      .reads(vm::Position)
      .writes(vm::Position | vm::Deep)
      .set_by(set_position);
  library.attribute("_WHERE of P.0", whole_position)
      .gives(Kind::Aggregate)
      .reads(vm::Position | vm::Deep);
  library
      .attribute("WORLDPOSITION of P.0",
                 [](const Call& call) { return vm::make_pair(call.machine.heap, on_screen(call)); })
      .gives(Kind::Aggregate)
      .keeps_points()
      .reads(vm::Position | vm::Origins | vm::Deep)
      .writes(vm::Position)
      .set_by([](const Call& call) {
        if (!call[1].is_picture()) return move_on_screen(call, vm::to_pair(call[1], call.word));
        call.machine.bindings.refresh(call.picture(1), vm::Geometry);
        move_on_screen(call, vm::place_in(call.machine.scene, call.picture(1),
                                          call.machine.scene.system_origin()));
      });
  const auto theta = [](const Call& call) {
    return std::atan2(position(call).y + 0.0, position(call).x + 0.0);
  };
  add_number(
      library, "R", [](const Call& call) { return length(position(call)); }, vm::Position)
      .keeps_points()
      .writes(vm::Radially)
      .set_by([theta](const Call& call) { move(call, direction(theta(call)) * call.finite(1)); });
  add_number(library, "THETA", theta, vm::Position)
      .keeps_points()
      .writes(vm::Around)
      .set_by(
          [](const Call& call) { move(call, direction(call.finite(1)) * length(position(call))); });
  add_number(
      library, "ANGLE", [](const Call& call) { return call.picture(0).placement().angle; },
      vm::NoFacets)
      .keeps_points()
      .writes(vm::Angle)
      .kept_in(placed<&vm::Placement::angle>)
      .set_by([](const Call& call) {
        vm::set_angle(call.machine.scene, call.picture(0), call.finite(1));
      });
  add_number(
      library, "SCALE", [](const Call& call) { return call.picture(0).placement().scale; },
      vm::NoFacets)
      .keeps_points()
      .writes(vm::Size)
      .kept_in(placed<&vm::Placement::scale>)
      .set_by([](const Call& call) {
        vm::set_scale(call.machine.scene, call.picture(0), call.finite(1));
      });
}

}  // namespace appl::stdlib
