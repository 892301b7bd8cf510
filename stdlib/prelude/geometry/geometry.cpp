// Where a picture is, and how large.
#include "lang/source/spelling.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/picture/outline.hpp"
#include "runtime/picture/placement.hpp"
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {
namespace {

using vm::Anchoring;
using vm::Facets;
using Axis = double Point::*;

Facets facet_of(Axis axis) { return axis == &Point::x ? vm::Across : vm::Upward; }
Point position(const Call& call) { return vm::position_of(call.machine.scene, call.picture(0)); }
void move(const Call& call, Point place) {
  vm::move_to(call.machine.scene, call.picture(0), place);
}

bool moves_by_itself(const Picture& picture) { return !picture.is_placeless() && !picture.fixed; }

template <Axis axis>
double* coordinate(Picture& picture) {
  return moves_by_itself(picture) ? &(picture.placement.at.*axis) : nullptr;
}

template <double vm::Placement::*part>
double* placed(Picture& picture) {
  return moves_by_itself(picture) ? &(picture.placement.*part) : nullptr;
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

  const auto on_screen = [](const Call& call) {
    return vm::place_in(call.machine.scene, call.picture(0), call.machine.scene.system_origin());
  };
  add_number(
      library, "WORLD" + word, [=](const Call& call) { return on_screen(call).*axis; },
      facet_of(axis) | vm::Origins)
      .keeps_points()
      .writes(facet_of(axis))
      .set_by([=](const Call& call) {
        vm::Scene& scene = call.machine.scene;
        Point place = on_screen(call);
        place.*axis = call.finite(1);
        move(call, vm::to_transform(vm::placement_in(
                       scene.system_origin(), vm::coordinates_of(scene, call.picture(0))))(place));
      });
}

void add_placement(Library& library) {
  add_axis(library, &Point::x, "X", "LEFT", "RIGHT");
  add_axis(library, &Point::y, "Y", "BOTTOM", "TOP");
  library
      .attribute("POSITION of P.0",
                 [](const Call& call) { return vm::make_pair(call.machine.heap, position(call)); })
      .gives(Kind::Aggregate)
      .keeps_points()
      .reads(vm::Position)
      .writes(vm::Position)
      .set_by([](const Call& call) {
        if (!call[1].is_picture()) return move(call, vm::to_pair(call[1], call.word));
        call.machine.bindings.refresh(call.picture(1), vm::Geometry);
        move(call, vm::place_in(call.machine.scene, call.picture(1),
                                vm::coordinates_of(call.machine.scene, call.picture(0))));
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
      library, "ANGLE", [](const Call& call) { return call.picture(0).placement.angle; },
      vm::NoFacets)
      .keeps_points()
      .writes(vm::Turn)
      .kept_in(placed<&vm::Placement::angle>)
      .set_by([](const Call& call) {
        vm::set_angle(call.machine.scene, call.picture(0), call.finite(1));
      });
  add_number(
      library, "SCALE", [](const Call& call) { return call.picture(0).placement.scale; },
      vm::NoFacets)
      .keeps_points()
      .writes(vm::Turn)
      .kept_in(placed<&vm::Placement::scale>)
      .set_by([](const Call& call) {
        vm::set_scale(call.machine.scene, call.picture(0), call.finite(1));
      });
}

/// Along its own axes, so turning a shape does not change it.
double side(const Call& call, Axis axis) {
  Picture& picture = call.picture(0);
  if (picture.is_placeless()) return bounds(call).size().*axis;
  return vm::bounds_in(call.machine.scene, picture, picture).size().*axis *
         std::abs(picture.placement.scale);
}

/// Rectangles and ellipses stretch. Images, and anything else, keep their proportions.
void set_side(const Call& call, Axis axis) {
  Picture& picture = call.picture(0);
  const double wanted = std::max(call.finite(1), 0.0);
  const double unscaled =
      picture.placement.scale == 0 ? wanted : wanted / std::abs(picture.placement.scale);
  picture.outline.reset();
  if (auto* rectangle = std::get_if<vm::Rectangle>(&picture.shape)) {
    (axis == &Point::x ? rectangle->width : rectangle->height) = unscaled;
    if (!rectangle->image) return;
    const double aspect = 1.0 * rectangle->image->size.width / rectangle->image->size.height;
    axis == & Point::x ? rectangle->height = unscaled / aspect
                       : rectangle->width = unscaled * aspect;
  } else if (auto* ellipse = std::get_if<vm::Ellipse>(&picture.shape)) {
    (axis == &Point::x ? ellipse->width : ellipse->height) = unscaled;
  } else if (auto* circle = std::get_if<vm::Circle>(&picture.shape)) {
    circle->radius = unscaled / 2;
  } else {
    if (picture.placement.scale == 0) picture.placement.scale = 1;
    const double now = side(call, axis);
    if (now == 0)
      vm::fail(fmt::format("this {} has no {} to stretch", picture.lineage->name, call.word));
    vm::set_scale(call.machine.scene, picture, picture.placement.scale * wanted / now);
  }
}

Anchoring parse_anchor(const Call& call) {
  if (!call[1].to<vm::Text>()) return {Anchoring::By::Offset, vm::to_pair(call[1], call.word)};
  Anchoring anchoring{Anchoring::By::Bounds};
  for (const std::string& word : lang::split_words(call.text(1))) {
    if (!lang::is_one_of(word, "left right top bottom centre center middle")) {
      vm::fail_kind(call[1], call.word,
                    "'centre', a side like 'left', a corner like 'top left', or a pair");
    }
    if (word == "left" || word == "right") anchoring.point.x = word == "left" ? -1 : 1;
    if (word == "top" || word == "bottom") anchoring.point.y = word == "top" ? 1 : -1;
  }
  return anchoring;
}

Value read_anchor(const Call& call) {
  const Picture& picture = call.picture(0);
  auto [by, point] = picture.anchoring;
  const bool own_zero = !picture.source && (picture.is<vm::Polyline>() ||
                                            picture.is<vm::Freeform>() || picture.is<vm::Group>());
  if (by == Anchoring::By::Offset || (by == Anchoring::By::Nature && own_zero))
    return vm::make_pair(call.machine.heap, point);
  if (const auto* text = std::get_if<vm::Lettering>(&picture.shape);
      text && by == Anchoring::By::Nature)
    point.x = 2 * text->request.align - 1;
  const std::string upward = point.y > 0 ? "top" : point.y < 0 ? "bottom" : "";
  const std::string across = point.x > 0 ? "right" : point.x < 0 ? "left" : "";
  return text_value(call, point == Point{}
                              ? "centre"
                              : upward + (upward.empty() || across.empty() ? "" : " ") + across);
}

/// A group's members are measured from it, so they are shifted to bring the anchor onto its place.
void set_anchor(const Call& call) {
  vm::Scene& scene = call.machine.scene;
  Picture& picture = call.picture(0);
  const Anchoring before = std::exchange(picture.anchoring, parse_anchor(call));
  if (!picture.is<vm::Group>()) return;
  const Point shift =
      picture.anchoring.by == Anchoring::By::Offset
          ? picture.anchoring.point - (before.by == Anchoring::By::Offset ? before.point : Point{})
          : vm::anchor_in(picture.anchoring, vm::bounds_in(scene, picture, picture));
  for (Picture* member : scene.reach(picture, vm::Scene::Reach::Collections)) {
    if (member->origin == &picture && !member->is_placeless())
      vm::move_to(scene, *member, member->placement.at - shift);
  }
}

}  // namespace

void install_geometry(Library& library) {
  add_placement(library);
  const Facets size = vm::Turn | vm::Outline;
  for (const auto& [word, each] : {std::pair("WIDTH", &Point::x), std::pair("HEIGHT", &Point::y)}) {
    add_number(
        library, word, [axis = each](const Call& call) { return side(call, axis); }, size)
        .writes(size)
        .set_by([axis = each](const Call& call) { set_side(call, axis); });
  }
  library.attribute("ANCHOR of P.0", read_anchor).writes(vm::Outline).set_by(set_anchor);
}

}  // namespace appl::stdlib
