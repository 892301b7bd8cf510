#include "runtime/picture/placement.hpp"

#include <unordered_set>

#include "runtime/frame/lens.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/picture/cropping.hpp"
#include "runtime/picture/depth.hpp"
#include "runtime/picture/outline.hpp"
#include "runtime/values/error.hpp"

namespace appl::vm {
namespace {

/// A placeless picture's angle and scale only record what was done to its members.
Placement own_placement(const Picture& picture) {
  return picture.is_placeless() ? Placement{} : picture.placement();
}

void place(Picture& picture, const Placement& placement) {
  if (picture.fixed) fail("programs cannot move STYLUS or SYSTEMORIGIN");
  const auto& [at, angle, scale, matrix] = placement;
  if (!std::isfinite(at.x + at.y + angle + scale + determinant(matrix)))
    fail("this would give a picture a place that is not a finite number");
  picture.place() = placement;
}

/// Applies a change, in screen units, to each member that does not follow another.
void change_members(Scene& scene, Picture& picture, const Placement& change) {
  const Picture& screen = scene.system_origin();
  for (Picture* member : leaders_among(scene, picture)) {
    place(*member, within(placement_in(*member->origin(), screen),
                          compose(change, placement_in(*member, screen))));
  }
}

Placement about(Point pivot, Placement change) {
  change.at = pivot - to_transform(change)(pivot);
  return change;
}

/// Goes back only as far as the first origin whose place is known.
const Placement& settle(const Picture& picture) {
  std::vector<const Picture*> unknown;
  for (const Picture* link = &picture; link && !(link->settled && link->settled->holds);
       link = link->origin())
    unknown.push_back(link);
  for (; !unknown.empty(); unknown.pop_back()) {
    const Picture& link = *unknown.back();
    link.settled = std::make_shared<Settled>();
    if (!link.origin()) continue;
    auto& [on_screen, holds, is_raised, followers] = *link.origin()->settled;
    link.settled->is_raised = is_raised || link.stance();
    link.settled->on_screen = compose(on_screen, own_placement(link));
    if (followers.size() == followers.capacity()) {
      std::erase_if(followers, [](const auto& follower) { return follower.expired(); });
      followers.reserve(2 * followers.size());
    }
    followers.push_back(link.settled);
  }
  return picture.settled->on_screen;
}

/// Where it will be on the screen once whatever is flat has opened out.
Placement opened_out(const Picture& picture) {
  Placement whole;
  for (const Picture* link = &picture; link; link = link->origin()) {
    Placement own = own_placement(*link);
    if (Placement{.scale = own.scale}.is_flat()) own.scale = 1;
    if (own.is_flat()) own.matrix = {};
    whole = compose(own, whole);
  }
  return whole;
}

}  // namespace

Placement placement_in(const Picture& picture, const Picture& frame) {
  constexpr int long_chain = 16;
  if (&picture == &frame) return {};
  Placement whole = own_placement(picture);
  int links = 0;
  for (const Picture* origin = picture.origin(); origin; origin = origin->origin()) {
    if (origin == &frame) return whole;
    // A frame that has shrunk to nothing cannot be undone, and must be met on the way.
    if (++links == long_chain && determinant(to_transform(settle(frame))) != 0)
      return within(settle(frame), compose(settle(*picture.origin()), own_placement(picture)));
    whole = compose(own_placement(*origin), whole);
  }
  const Picture* root = &picture;
  while (root->origin()) root = root->origin();
  return within(placement_in(frame, *root), whole);
}

std::vector<Picture*> leaders_among(Scene& scene, Picture& picture) {
  std::vector<Picture*> members = scene.reach(picture, Scene::Reach::Sources);
  std::erase_if(members,
                [](const Picture* member) { return member->is_placeless() || member->fixed; });
  const std::unordered_set<const Picture*> moving(members.begin(), members.end());
  std::erase_if(members, [&](const Picture* member) {
    const Picture* leader = member->origin();
    while (leader && !moving.contains(leader)) leader = leader->origin();
    return leader != nullptr;
  });
  return members;
}

bool is_raised(const Picture& picture) {
  if (picture.stance() || !picture.origin()) return picture.stance() != nullptr;
  settle(*picture.origin());
  return picture.origin()->settled->is_raised;
}

bool is_measured_from(const Picture& picture, const Picture& origin) {
  if (!origin.is_origin) return &picture == &origin;
  const Picture* link = &picture;
  while (link && link != &origin) link = link->origin();
  return link != nullptr;
}

void measure(Picture& picture, Picture& origin) {
  if (origin.is_placeless()) {
    fail(fmt::format("this {} has no place of its own, so nothing can be measured from it",
                     origin.lineage->name),
         "measure from a point, a shape or a GROUP");
  }
  if (is_measured_from(origin, picture)) {
    fail("this would make a cycle of origins: the picture would be measured from itself");
  }
  if (!picture.is_placeless()) {
    Placement measured = placement_in(picture, origin);
    const bool is_flat = origin.origin() != nullptr && settle(origin).is_flat();
    if (is_flat) {
      const Placement own = picture.placement();
      measured = within(opened_out(origin), compose(opened_out(*picture.origin()), own));
    }
    const bool is_deep = !is_flat && (is_raised(origin) || is_raised(picture));
    const Placing deep = is_deep ? placing_in(picture, origin) : Placing{};
    place(picture, measured);
    if (is_deep) set_placing(picture, deep);
  }
  picture.set_origin(&origin);
}

Picture& coordinates_of(const Scene& scene, const Picture& picture) {
  return picture.is_placeless() || !picture.origin() ? scene.system_origin() : *picture.origin();
}

Box bounds_in(Scene& scene, Picture& picture, const Picture& frame) {
  Box box;
  if (Picture* space = space_between(scene, picture, frame)) {
    const Lens lens(*space->content().view());
    const Transform outward = to_transform(placement_in(*space, frame));
    for_each_corner(scene, picture, *space,
                    [&](Triple corner) { box.include(outward(lens.image_of(corner))); });
    return box;
  }
  if (is_tilted(scene, picture, frame)) {
    const auto [low, high] = extent_in(scene, picture, frame);
    return {{low.x, low.y}, {high.x, high.y}};
  }
  box = cropped_bounds(scene, picture, frame);
  if (box.empty() && picture.is_group()) box.include(placement_in(picture, frame).at);
  return box;
}

Point place_in(Scene& scene, Picture& picture, const Picture& frame) {
  if (scene.has_had_spaces && !picture.is_placeless() && space_round(scene, picture)) {
    const Triple place = triple_in(scene, picture, frame);
    return {place.x, place.y};
  }
  if (!picture.is_placeless()) return placement_in(picture, frame).at;
  const Picture& screen = scene.system_origin();
  const Point on_screen = anchor_in(picture.anchoring, bounds_in(scene, picture, screen));
  return within(placement_in(frame, screen), {on_screen}).at;
}

Point position_of(Scene& scene, Picture& picture) {
  return picture.is_placeless() ? place_in(scene, picture, scene.system_origin())
                                : picture.placement().at;
}

void move_to(Scene& scene, Picture& picture, Point destination) {
  if (picture.is_placeless()) {
    const Point shift = destination - position_of(scene, picture);
    if (is_tilted(scene, picture, scene.system_origin()))
      return apply_in_place(scene, picture, {.at = {shift.x, shift.y, 0}});
    return change_members(scene, picture, {shift});
  }
  Placement moved = picture.placement();
  moved.at = destination;
  place(picture, moved);
}

void turn_about(Scene& scene, Picture& picture, double angle, Point pivot) {
  const Placement turn = about(pivot, {.angle = angle});
  if (!picture.is_placeless()) return place(picture, compose(turn, picture.placement()));
  change_members(scene, picture, turn);
  picture.place().angle += angle;
}

void set_angle(Scene& scene, Picture& picture, double angle) {
  Placement turned = picture.placement();
  if (picture.is_placeless())
    turn_about(scene, picture, angle - turned.angle, position_of(scene, picture));
  turned.angle = angle;
  place(picture, turned);
}

void set_scale(Scene& scene, Picture& picture, double scale) {
  Placement scaled = picture.placement();
  if (picture.is_placeless()) {
    // Members shrunk to one spot could never grow apart again.
    constexpr double least_spread = 1e-6;
    if (std::abs(scale) < least_spread) scale = least_spread;
    change_members(scene, picture,
                   about(position_of(scene, picture), {.scale = scale / scaled.scale}));
  }
  scaled.scale = scale;
  place(picture, scaled);
}

void set_matrix(Scene& scene, Picture& picture, const Transform& matrix) {
  Placement stretched = picture.placement();
  if (picture.is_placeless()) {
    // Along its own axes, which have turned with it.
    const Placement change =
        compose({.angle = stretched.angle, .matrix = undoable(matrix)},
                within({.angle = stretched.angle, .matrix = stretched.matrix}, {}));
    const Point pivot = position_of(scene, picture);
    change_members(scene, picture, about(pivot, change));
    // A shear moves the centre of its bounds, which must not creep.
    move_to(scene, picture, pivot);
  }
  stretched.matrix = matrix;
  place(picture, stretched);
}

}  // namespace appl::vm
