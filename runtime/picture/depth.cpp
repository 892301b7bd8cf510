#include "runtime/picture/depth.hpp"

#include "runtime/frame/lens.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/picture/outline.hpp"
#include "runtime/picture/placement.hpp"
#include "runtime/values/error.hpp"

namespace appl::vm {
namespace {

Triple without_specks(Triple place, double size) {
  return {without_speck(place.x, size), without_speck(place.y, size), without_speck(place.z, size)};
}

}  // namespace

Picture* space_round(const Scene& scene, const Picture& picture) {
  Picture* origin = scene.has_had_spaces ? picture.origin() : nullptr;
  while (origin && !origin->is_space()) origin = origin->origin();
  return origin;
}

bool has_depth(Scene& scene, Picture& picture) {
  // The first few members nearly always settle it, and there may be very many more.
  constexpr int deepest_looked = 8;
  Picture* first = &picture;
  for (int depth = 0; depth < deepest_looked && first->is_group() && !first->is_space() &&
                      !first->members().items.empty();
       ++depth) {
    first = &first->items[0].as<Picture>();
    if (first->stance()) return true;
  }
  if (first->content().is_solid()) return true;
  const Measuring measuring(scene);
  return std::ranges::any_of(scene.reach(picture, Scene::Reach::Flat), [&](Picture* each) {
    const auto is_deep = [&](Picture* linked) {
      return linked->stance() || has_depth(scene, *linked);
    };
    return each->content().is_solid() || (each != &picture && each->stance()) ||
           std::ranges::any_of(shown_links(*each), is_deep) ||
           !each->content().course(scene, *each).empty();
  });
}

bool is_tilted(Scene& scene, Picture& picture, const Picture& frame) {
  return scene.has_had_spaces &&
         std::ranges::any_of(scene.reach(picture, Scene::Reach::Flat), [&](const Picture* each) {
           if (each->is_placeless() || !space_round(scene, *each) ||
               !(is_raised(*each) || is_raised(frame)))
             return false;
           const Placing placing = placing_in(*each, frame);
           return placing.z.x != 0 || placing.z.y != 0 || placing.z.z < 0 || placing.x.z != 0 ||
                  placing.y.z != 0;
         });
}

bool is_in_space(const Scene& scene, Picture& picture) {
  constexpr int deepest = 100;  // Collections may hold each other.
  Picture* first = &picture;
  for (int depth = 0; depth < deepest && first->is_collection() && !first->members().items.empty();
       ++depth)
    first = &first->members().items[0].as<Picture>();
  return space_round(scene, *first) != nullptr;
}

Placing placing_of(const Picture& picture) {
  if (picture.is_placeless()) return {};
  const Stance& stance = settings(picture.stance());
  Placing flat = in_plane(to_transform(picture.placement()));
  flat.z.z = picture.placement().scale * stance.scale_z;
  const Triple at{flat.at.x, flat.at.y, stance.z};
  Placing whole = stance.tilt == Orientation{} ? flat : to_placing(stance.tilt) * flat;
  whole.at = at;
  return whole;
}

Placing placing_in(const Picture& picture, const Picture& frame) {
  Placing whole;
  const Picture* link = &picture;
  for (; link != &frame && link->origin(); link = link->origin()) {
    const double size = norm(whole.at);
    whole = placing_of(*link) * whole;
    whole.at = without_specks(whole.at, size);
  }
  if (link == &frame) return whole;
  // By way of the nearest origin that they share, since one above it may be flat.
  const Picture* shared = &frame;
  while (shared->origin() && !is_measured_from(picture, *shared)) shared = shared->origin();
  if (!is_measured_from(picture, *shared)) return whole;
  const Placing own = placing_in(picture, *shared);
  whole = undone(placing_in(frame, *shared)) * own;
  whole.at = without_specks(whole.at, norm(own.at));
  return whole;
}

Orientation orientation_of(const Picture& picture) {
  return settings(picture.stance()).tilt * turn_around({0, 0, 1}, picture.placement().angle);
}

void set_orientation(Picture& picture, Orientation turn) {
  Stance stance = settings(picture.stance());
  stance.tilt = normalised(turn * turn_around({0, 0, 1}, -picture.placement().angle));
  if (norm(stance.tilt.v) < 1e-13) stance.tilt = {};
  picture.set_stance(stance);
}

void set_placing(Picture& picture, const Placing& placing) {
  if (picture.fixed) fail("programs cannot move STYLUS or SYSTEMORIGIN");
  if (!std::isfinite(volume_of(placing) + norm(placing.at)))
    fail("this would give a picture a place that is not a finite number");
  // A mirror stays one, and does not become half a turn.
  const double across = determinant(picture.placement().matrix) < 0 ? -1 : 1;
  const double way = picture.placement().scale < 0 ? -1 : 1;
  const Orientation turn = orientation_of(placing * scaling({across * way, way, 1}));
  const Placing rest = undone(to_placing(turn)) * placing;
  const double scale = picture.placement().scale == 0 ? 1 : picture.placement().scale;
  const auto share = [scale](double entry) {
    const double exact = entry / scale;
    return std::abs(exact - std::round(exact)) < 1e-12 ? std::round(exact) + 0.0 : exact;
  };
  Placement& flat = picture.place();
  flat.at = {placing.at.x, placing.at.y};
  if (flat.scale != 0) flat.matrix = {share(rest.x.x), 0, share(rest.y.x), share(rest.y.y)};
  Stance stance = settings(picture.stance());
  stance.z = placing.at.z;
  if (flat.scale != 0) stance.scale_z = share(rest.z.z);
  picture.set_stance(stance);
  set_orientation(picture, turn);
}

void place_as(Picture& to, const Picture& from, const Picture& frame) {
  const bool is_direct = from.origin() == &frame || (!is_raised(frame) && !is_raised(from));
  const Placing whole = is_direct ? Placing{} : placing_in(from, frame);
  const Placement flat = placement_in(from, frame);
  to.set_stance(Stance(settings(from.stance())));
  to.place() = flat;
  if (!is_direct) set_placing(to, whole);
}

void for_each_corner(Scene& scene, Picture& picture, const Picture& frame,
                     const std::function<void(Triple)>& visit) {
  const Measuring measuring(scene);
  for (Picture* each : scene.reach(picture, Scene::Reach::Flat)) {
    if (!each->has_ink() && !each->is_space()) continue;
    const Point anchor = outline_placement(scene, *each, *each).at;
    const Placing placing = placing_in(*each, frame) * Placing{.at = {anchor.x, anchor.y, 0}};
    for (Picture* linked : shown_links(*each)) {
      const Triple place = triple_of(scene, *linked);
      for_each_corner(scene, *linked, coordinates_of(scene, *linked),
                      [&](Triple corner) { visit(placing(corner - place)); });
    }
    if (shown_links(*each).empty())
      each->content().for_each_corner(scene, *each, [&](Triple corner) { visit(placing(corner)); });
  }
}

Extent extent_in(Scene& scene, Picture& picture, const Picture& frame) {
  Extent extent;
  for_each_corner(scene, picture, frame, [&](Triple corner) { extent.include(corner); });
  if (extent.empty()) extent.include(placing_in(picture, frame).at);
  return extent;
}

Picture* space_between(Scene& scene, Picture& picture, const Picture& frame) {
  if (!scene.has_had_spaces) return nullptr;
  Picture* space = space_round(scene, picture);
  // A collection's own X and Y are those of its members, wherever they are.
  return space && !picture.is_placeless() && !is_measured_from(frame, *space) ? space : nullptr;
}

Triple triple_in(Scene& scene, Picture& picture, const Picture& frame) {
  if (picture.is_placeless()) return extent_in(scene, picture, frame).centre();
  Picture* space = space_between(scene, picture, frame);
  if (!space) return placing_in(picture, frame).at;
  const Point seen = Lens(*space->content().view()).image_of(placing_in(picture, *space).at);
  return placing_in(*space, frame)({seen.x, seen.y, 0});
}

Triple triple_of(Scene& scene, Picture& picture) {
  const Point flat = position_of(scene, picture);
  return {flat.x, flat.y,
          picture.is_placeless() ? extent_in(scene, picture, scene.system_origin()).centre().z
                                 : settings(picture.stance()).z};
}

void set_z(Scene& scene, Picture& picture, double z) {
  if (picture.fixed) fail("programs cannot move STYLUS or SYSTEMORIGIN");
  if (&picture == &scene.camera() && z != 0)
    fail("the CAMERA has no Z", "change its ZOOM, or the EYE of a space");
  if (picture.is_placeless())
    return apply_in_place(scene, picture, {.at = {0, 0, z - triple_of(scene, picture).z}});
  Stance stance = settings(picture.stance());
  stance.z = z;
  picture.set_stance(stance);
}

void apply_in_place(Scene& scene, Picture& picture, const Placing& change) {
  const auto apply = [](Picture& each, const Placing& own) {
    const Placing placing = placing_of(each);
    const Triple at = without_specks(own(placing.at), norm(placing.at));
    if (each.fixed) fail("programs cannot move STYLUS or SYSTEMORIGIN");
    each.place().at = {at.x, at.y};
    Stance stance = settings(each.stance());
    stance.z = at.z;
    each.set_stance(stance);
    set_orientation(each, orientation_of(own) * orientation_of(each));
  };
  if (!picture.is_placeless()) return apply(picture, change);
  for (Picture* member : leaders_among(scene, picture)) {
    const Placing outer = placing_in(*member->origin(), scene.system_origin());
    apply(*member, undone(outer) * change * outer);
  }
}

}  // namespace appl::vm
