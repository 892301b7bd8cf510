// What is under a place in the view of a space.
#include "runtime/frame/extent.hpp"
#include "runtime/frame/lens.hpp"
#include "runtime/frame/mesh.hpp"
#include "runtime/frame/subdivision.hpp"

namespace appl {
namespace {

class Sighting {
public:
  Sighting(const View& view, Point place, double reach)
      : lens_(view), place_(place), least_{reach, Box::far} {
    const Point unstretched = inverse(lens_.matrix)(place);
    const auto at = [&](double z) {
      const Point across = unstretched * (1 / lens_.enlargement(z));
      return Triple{across.x, across.y, z};
    };
    start_ = at(0);
    step_ = at(-1) - start_;
  }

  void look_at(const Prop& prop) {
    if (!contains(grown(lens_.reach_of(prop), least_.first), {place_, place_})) return;
    const Placing seeing = lens_.seeing(prop);
    if (!prop.mesh) {
      return for_each_leaf(prop.nodes, {}, [&](const Node& shape, const Transform& transform) {
        look_at_shape(prop, shape, seeing * in_plane(transform), scale_of(transform));
      });
    }
    const Mesh& mesh = *prop.mesh;
    const auto seen = [&](std::uint32_t index) { return seeing(widened(mesh.points[index])); };
    const auto look_at_face = [&](Triple a, Triple b, Triple c) {
      const std::optional<Triple> met = meeting(seeing * Placing{b - a, c - a, {}, a});
      if (met && met->x >= 0 && met->y >= 0 && met->x + met->y <= 1)
        consider(prop.picture, 0, met->z);
    };
    if (prop.land) return for_each_rough_face(prop, lens_, {place_, place_}, look_at_face);
    for (const auto [a, b, c] : shown_of(mesh.faces, prop)) {
      if (prop.fill.alpha <= 0 && prop.nodes.empty()) break;
      if (lens_.is_turned_away(mesh, {a, b, c}, seeing)) continue;
      look_at_face(widened(mesh.points[a]), widened(mesh.points[b]), widened(mesh.points[c]));
    }
    const std::span<const std::uint32_t> lines = shown_of(mesh.lines, prop);
    for (std::size_t at = 1; at < lines.size() && prop.stroke.alpha > 0; ++at) {
      if (lines[at - 1] != Mesh::pen_up && lines[at] != Mesh::pen_up)
        look_at_line(prop, prop.picture, seen(lines[at - 1]), seen(lines[at]), prop.thickness);
    }
  }

  std::uint64_t found = 0;

private:
  /// Where the ray meets the plane z = 0 of a placing: its x and y there, and how far from the eye.
  [[nodiscard]] std::optional<Triple> meeting(Placing plane) const {
    plane.z = step_ * -1;
    if (!std::isnormal(volume_of(plane))) return std::nullopt;
    const Triple met = undone(plane)(start_);
    return lens_.can_see({0, 0, -met.z}) ? std::optional(met) : std::nullopt;
  }

  void look_at_shape(const Prop& prop, const Node& shape, const Placing& seeing, double scale) {
    const std::shared_ptr<const Path> path = own_path(shape);
    // An instance answers for what it shows.
    const std::uint64_t picture = prop.picture != 0 ? prop.picture : shape.picture();
    const std::optional<Triple> met = meeting(seeing);
    if (met && shape.fill.visible() && distance_to_ink(*path, {met->x, met->y}, true, 0) == 0)
      return consider(picture, 0, met->z);
    for (const Contour& contour : flatten(*path, 1e-3)) {
      for (std::size_t at = 1; at < contour.points.size(); ++at) {
        const auto seen = [&](Point point) { return seeing({point.x, point.y, 0}); };
        look_at_line(prop, picture, seen(contour.points[at - 1]), seen(contour.points[at]),
                     shape.stroke.visible() ? shape.thickness * scale : 0);
      }
    }
  }

  void look_at_line(const Prop& prop, std::uint64_t picture, Triple from, Triple to,
                    double thickness) {
    if (!lens_.can_see(from)) std::swap(from, to);
    if (!lens_.can_see(from)) return;
    if (!lens_.can_see(to)) to = part_way(from, to, (lens_.nearest - from.z) / (to.z - from.z));
    const Point first = lens_.project(from);
    const Point run = lens_.project(to) - first;
    const double share =
        run == Point{} ? 0 : std::clamp(dot(place_ - first, run) / dot(run, run), 0.0, 1.0);
    const double z = std::lerp(from.z, to.z, share);
    const double radius = thickness * prop.pen_scale / 2;
    const double drawn = radius * lens_.enlargement(prop.fixed_thickness ? -lens_.distance : z);
    consider(picture, std::max(length(first + run * share - place_) - drawn, 0.0), -z - radius);
  }

  void consider(std::uint64_t picture, double miss, double depth) {
    if (std::pair(miss, depth * (1 - 1e-6)) > least_) return;
    least_ = {miss, depth};
    found = picture;
  }

  Lens lens_;
  Point place_;
  Triple start_, step_;              ///< Of the ray.
  std::pair<double, double> least_;  ///< How far the best is from the ray, and from the eye.
};

}  // namespace

std::uint64_t picture_at(const Space& space, Point place, double reach) {
  Sighting sighting(space.view, place, reach);
  for (const Prop& prop : space.props) sighting.look_at(prop);
  return sighting.found;
}

}  // namespace appl
