// How large a picture is, and which point of it is placed.
#include "lang/source/spelling.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/picture/cropping.hpp"
#include "runtime/picture/depth.hpp"
#include "runtime/picture/outline.hpp"
#include "runtime/picture/placement.hpp"
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {
namespace {

using vm::Anchoring;

/// Along its own axes, so turning a shape does not change it.
double side(const Call& call, double Point::*axis) {
  vm::Scene& scene = call.machine.scene;
  Picture& picture = call.picture(0);
  if (picture.is_placeless())
    return vm::bounds_in(scene, picture, scene.system_origin()).size().*axis;
  Box box;
  if (vm::is_tilted(scene, picture, picture)) {
    vm::for_each_corner(scene, picture, picture, [&](Triple corner) {
      box.include(picture.placement().matrix({corner.x, corner.y}));
    });
    return box.size().*axis * std::abs(picture.placement().scale);
  }
  box = vm::cropped_bounds(scene, picture, picture, picture.placement().matrix);
  return box.size().*axis * std::abs(picture.placement().scale);
}

/// Some kinds change their own sizes. The others are scaled, and so keep their proportions.
void set_side(const Call& call, double Point::*axis) {
  vm::Scene& scene = call.machine.scene;
  Picture& picture = call.picture(0);
  const double wanted = std::max(call.finite(1), 0.0);
  const vm::Placement& placement = picture.placement();
  double factor = std::abs(placement.scale);
  if (placement.is_stretched() && !picture.is_placeless()) {
    const double own = vm::bounds_in(scene, picture, picture).size().*axis;
    factor = own > 0
                 ? side(call, axis) / own
                 : factor * std::abs(axis == &Point::x ? placement.matrix.xx : placement.matrix.yy);
  }
  if (picture.change<vm::Content>().resize(axis, factor == 0 ? wanted : wanted / factor)) return;
  if (placement.scale == 0) picture.place().scale = 1;
  const double now = side(call, axis);
  if (now == 0)
    vm::fail(fmt::format("this {} has no {} to stretch", picture.lineage->name, call.word));
  vm::set_scale(scene, picture, placement.scale * wanted / now);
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
  const std::optional<Point> natural = picture.content().natural_anchor();
  const bool own_zero = !picture.is_placeless() && !natural && !picture.content().is_centred();
  if (by == Anchoring::By::Offset || (by == Anchoring::By::Nature && own_zero))
    return vm::make_pair(call.machine.heap, point);
  if (natural && by == Anchoring::By::Nature) point = *natural;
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
  if (!picture.is_group()) return;
  const Point shift =
      picture.anchoring.by == Anchoring::By::Offset
          ? picture.anchoring.point - (before.by == Anchoring::By::Offset ? before.point : Point{})
          : vm::anchor_in(picture.anchoring, vm::bounds_in(scene, picture, picture));
  for (Picture* member : scene.reach(picture, vm::Scene::Reach::Collections)) {
    if (member->origin() == &picture && !member->is_placeless())
      vm::move_to(scene, *member, member->placement().at - shift);
  }
  picture.change<vm::Group>().note_shift(shift * -1);
}

}  // namespace

void install_sizes(Library& library) {
  for (const auto& [word, each] :
       {std::pair("WIDTH of P.0", &Point::x), std::pair("HEIGHT of P.0", &Point::y)}) {
    library.attribute(word, [axis = each](const Call& call) { return side(call, axis); })
        .gives(Kind::Number)
        .reads(vm::Turn | vm::Outline)
        .writes(vm::Size | vm::Outline)
        .set_by([axis = each](const Call& call) { set_side(call, axis); });
  }
  library.attribute("ANCHOR of P.0", read_anchor).writes(vm::Outline).set_by(set_anchor);
}

}  // namespace appl::stdlib
