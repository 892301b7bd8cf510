#include "runtime/picture/placement.hpp"

#include <Eigen/Core>
#include <unordered_set>

#include "runtime/frame/path.hpp"
#include "runtime/picture/outline.hpp"
#include "runtime/values/error.hpp"

namespace appl::vm {
namespace {

/// Stands in for a scale of 0 wherever that would have to be undone.
constexpr double least_scale = 1e-12;

Eigen::Matrix2d linear_part(double angle, double scale) {
  const Point axis = angle == 0 ? Point{1, 0} : direction(angle);
  return scale * (Eigen::Matrix2d() << axis.x, -axis.y, axis.y, axis.x).finished();
}

Point times(const Eigen::Matrix2d& matrix, Point point) {
  const Eigen::Vector2d product = matrix * Eigen::Vector2d(point.x, point.y);
  return {product.x(), product.y()};
}

/// `inner` first, then `outer`.
Placement compose(const Placement& outer, const Placement& inner) {
  const Point turned = times(linear_part(outer.angle, outer.scale), inner.at);
  const Point at = outer.at + turned;
  const double size = std::abs(turned.x) + std::abs(turned.y);
  return {{without_speck(at.x, size), without_speck(at.y, size)},
          outer.angle + inner.angle,
          outer.scale * inner.scale};
}

/// The placement that gives `whole` when `outer` follows it.
Placement within(const Placement& outer, const Placement& whole) {
  const double scale = std::abs(outer.scale) < least_scale ? least_scale : outer.scale;
  return {times(linear_part(-outer.angle, 1 / scale), whole.at - outer.at),
          whole.angle - outer.angle, whole.scale / scale};
}

/// A placeless picture's angle and scale only record what was done to its members.
Placement own_placement(const Picture& picture) {
  return picture.is_placeless() ? Placement{} : picture.placement;
}

void place(Picture& picture, const Placement& placement) {
  if (picture.fixed) fail("programs cannot move STYLUS or SYSTEMORIGIN");
  const auto& [at, angle, scale] = placement;
  if (!std::isfinite(at.x + at.y + angle + scale))
    fail("this would give a picture a place that is not a finite number");
  picture.placement = placement;
}

/// Applies a change, in screen units, to each member that does not follow another.
void change_members(Scene& scene, Picture& picture, const Placement& change) {
  std::vector<Picture*> members = scene.reach(picture, Scene::Reach::Sources);
  std::erase_if(members,
                [](const Picture* member) { return member->is_placeless() || member->fixed; });
  const std::unordered_set<const Picture*> moving(members.begin(), members.end());
  const Picture& screen = scene.system_origin();
  for (Picture* member : members) {
    const Picture* leader = member->origin;
    while (leader && !moving.contains(leader)) leader = leader->origin;
    if (leader) continue;
    place(*member, within(placement_in(*member->origin, screen),
                          compose(change, placement_in(*member, screen))));
  }
}

Placement about(Point pivot, double angle, double scale) {
  return {pivot - times(linear_part(angle, scale), pivot), angle, scale};
}

}  // namespace

Transform to_transform(const Placement& placement) {
  const Eigen::Matrix2d linear = linear_part(placement.angle, placement.scale);
  return {linear(0, 0), linear(1, 0), linear(0, 1), linear(1, 1), placement.at.x, placement.at.y};
}

Placement placement_in(const Picture& picture, const Picture& frame) {
  if (&picture == &frame) return {};
  Placement whole = own_placement(picture);
  for (const Picture* origin = picture.origin; origin; origin = origin->origin) {
    if (origin == &frame) return whole;
    whole = compose(own_placement(*origin), whole);
  }
  const Picture* root = &frame;
  while (root->origin) root = root->origin;
  return within(placement_in(frame, *root), whole);
}

bool is_measured_from(const Picture& picture, const Picture& origin) {
  const Picture* link = &picture;
  while (link && link != &origin) link = link->origin;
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
  if (!picture.is_placeless()) place(picture, placement_in(picture, origin));
  picture.origin = &origin;
}

Picture& coordinates_of(const Scene& scene, const Picture& picture) {
  return picture.is_placeless() || !picture.origin ? scene.system_origin() : *picture.origin;
}

Box bounds_in(Scene& scene, Picture& picture, const Picture& frame) {
  Box box;
  for_each_shape(scene, picture, frame, [&](Picture& shape, const Transform& transform) {
    box.include(shape_bounds(scene, shape, transform));
  });
  if (box.empty() && picture.is<Group>()) box.include(placement_in(picture, frame).at);
  return box;
}

Point place_in(Scene& scene, Picture& picture, const Picture& frame) {
  if (!picture.is_placeless()) return placement_in(picture, frame).at;
  const Picture& screen = scene.system_origin();
  const Point on_screen = anchor_in(picture.anchoring, bounds_in(scene, picture, screen));
  return within(placement_in(frame, screen), {on_screen}).at;
}

Point position_of(Scene& scene, Picture& picture) {
  return picture.is_placeless() ? place_in(scene, picture, scene.system_origin())
                                : picture.placement.at;
}

void move_to(Scene& scene, Picture& picture, Point destination) {
  if (picture.is_placeless())
    return change_members(scene, picture, {destination - position_of(scene, picture)});
  place(picture, {destination, picture.placement.angle, picture.placement.scale});
}

void turn_about(Scene& scene, Picture& picture, double angle, Point pivot) {
  if (!picture.is_placeless())
    return place(picture, compose(about(pivot, angle, 1), picture.placement));
  change_members(scene, picture, about(pivot, angle, 1));
  picture.placement.angle += angle;
}

void set_angle(Scene& scene, Picture& picture, double angle) {
  if (picture.is_placeless())
    turn_about(scene, picture, angle - picture.placement.angle, position_of(scene, picture));
  place(picture, {picture.placement.at, angle, picture.placement.scale});
}

void set_scale(Scene& scene, Picture& picture, double scale) {
  if (picture.is_placeless()) {
    // Members shrunk to one spot could never grow apart again.
    constexpr double least_spread = 1e-6;
    if (std::abs(scale) < least_spread) scale = least_spread;
    change_members(scene, picture,
                   about(position_of(scene, picture), 0, scale / picture.placement.scale));
  }
  place(picture, {picture.placement.at, picture.placement.angle, scale});
}

}  // namespace appl::vm
