#include "runtime/picture/content.hpp"

#include <fmt/format.h>

#include "runtime/frame/path.hpp"
#include "runtime/picture/attribute.hpp"
#include "runtime/picture/capture.hpp"
#include "runtime/picture/outline.hpp"
#include "runtime/picture/shape_nodes.hpp"
#include "runtime/values/error.hpp"

namespace appl::vm {

void Content::dress(Style& style, Colour ink) const { style.fill.colour = ink; }

std::shared_ptr<const Path> Content::outline(Scene& /*scene*/, Picture& /*picture*/) {
  return std::make_shared<const Path>();
}

Box Content::bounds(Scene& scene, Picture& picture, const Transform& transform) {
  const std::optional<double> radius = disc();
  if (!radius) {
    const std::shared_ptr<const Path> path = outline_of(scene, picture);
    return scene.known_bounds.of(path, transform, [&] { return appl::bounds(*path, transform); });
  }
  const Point reach =
      Point{length({transform.xx, transform.xy}), length({transform.yx, transform.yy})} * *radius;
  return {transform({}) - reach, transform({}) + reach};
}

Ball Content::ball(Scene& scene, Picture& picture, double enough) {
  if (const std::optional<double> radius = disc()) return {{}, *radius};
  if (!is_outline() || (scene.has_had_spaces && !course(scene, picture).empty())) return boundless;
  return ball_round(outline_of(scene, picture)->points, enough);
}

void Content::for_each_corner(Scene& scene, Picture& picture,
                              const std::function<void(Triple)>& visit) {
  if (picture.is_point()) return visit({});
  const Course runs = course(scene, picture);
  for (const std::vector<Triple>& run : runs) std::ranges::for_each(run, visit);
  if (!runs.empty()) return;
  for (const Contour& contour : flatten(*outline_of(scene, picture))) {
    for (const Point point : contour.points) visit({point.x, point.y, 0});
  }
}

void Content::capture(Capturer& capturer, Picture& picture, const Placement& placed,
                      float opacity) {
  add_outline(capturer.scene, picture, look_of(picture, placed, opacity), placed, capturer.nodes);
}

void Content::refuse(const Picture& picture, std::string_view attribute) const {
  fail(fmt::format("this {} has no {}", picture.lineage->name, attribute),
       picture.holds_members() ? "only styles pass to members; use FOREACH" : "");
}

const ContentKind& Dot::description() {
  static const ContentKind kind{"point", BuiltInType::Point, make_content<Dot>, {}, true};
  return kind;
}

std::shared_ptr<const Path> Dot::outline(Scene& /*scene*/, Picture& /*picture*/) {
  return std::make_shared<const Path>(ellipse_path({radius, radius}));
}

const ContentKind& Collection::description() {
  static const ContentKind kind{"collection", BuiltInType::Aggregate, make_content<Collection>};
  return kind;
}

const ContentKind& Group::description() {
  static const ContentKind kind{"group", BuiltInType::Group, make_content<Group>};
  return kind;
}

void Group::capture(Capturer& capturer, Picture& picture, const Placement& placed, float opacity) {
  capturer.add_group(picture, placed, opacity);
}

}  // namespace appl::vm
