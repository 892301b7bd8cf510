#include "runtime/frame/lens.hpp"

#include <numbers>
#include <unordered_map>

#include "runtime/frame/extent.hpp"
#include "runtime/frame/land.hpp"
#include "runtime/frame/mesh.hpp"

namespace appl {

Lens::Lens(const View& view)
    : distance(std::max(norm(view.eye - view.target), 1e-9)),
      focal(1 / std::tan(view.field / 2)),
      perspective(view.perspective),
      nearest(-distance / 1000),
      matrix(view.matrix) {
  const Triple back = unit(view.eye - view.target, {0, 0, 1});
  const Triple right = unit(cross({0, 1, 0}, back), {1, 0, 0});
  to_seen = undone(Placing{right, cross(back, right), back, view.eye} *
                   to_placing(turn_around({0, 0, 1}, view.roll)));
}

Placing Lens::projecting() const {
  Placing map = in_plane(matrix * scale_by(focal));
  map.z.z = -perspective;
  map.at.z = divisor(0);
  return map;
}

Point Lens::image_of(Triple place) const {
  const Triple seen = to_seen(place);
  return project({seen.x, seen.y, std::min(seen.z, nearest)});
}

Placing Lens::seeing(const Prop& prop) const {
  if (!prop.faces_eye) return to_seen * prop.placing;
  return {prop.placing.x, prop.placing.y, prop.placing.z, to_seen(prop.placing.at)};
}

bool Lens::is_turned_away(const Mesh& mesh, const Mesh::Face& face, const Placing& placing) const {
  if (!mesh.is_one_sided) return false;
  const Triple seen = placing(widened(mesh.points[face[0]]));
  const Triple to_eye{-perspective * seen.x, -perspective * seen.y, divisor(seen.z)};
  return (dot(for_normals(placing).direction(face_normal(mesh, face)), to_eye) < 0) !=
         is_mirroring(placing);
}

Box Lens::reach_of(const Prop& prop) const {
  const Extent own = own_extent(prop);
  if (own.empty()) return {};
  const Placing placing = seeing(prop);
  Extent seen;
  Box box;
  for (const Triple corner : corners_of(own)) {
    seen.include(placing(corner));
    if (can_see(placing(corner))) box.include(project(placing(corner)));
  }
  if (box.empty()) return {};
  constexpr double everywhere = 1e4;
  if (!can_see(seen.high)) return grown({{}, {}}, everywhere);
  double thickest = prop.stroke.alpha > 0 ? prop.thickness : 0;
  if (!prop.mesh) {
    for_each_leaf(prop.nodes, {}, [&](const Node& shape, const Transform& transform) {
      if (shape.stroke.visible())
        thickest = std::max(thickest, shape.thickness * scale_of(transform));
    });
  }
  return grown(
      box, thickest * prop.pen_scale * enlargement(prop.fixed_thickness ? -distance : seen.high.z));
}

Extent own_extent(const Prop& prop) {
  if (prop.land) return extent_of(*prop.land);
  if (prop.mesh) return prop.mesh->extent;
  if (prop.area.empty()) return {};
  return {{prop.area.low.x, prop.area.low.y, 0}, {prop.area.high.x, prop.area.high.y, 0}};
}

Node showing(Node node, Space space) {
  const Lens lens(space.view);
  Box box;
  for (const Prop& prop : space.props) box.include(lens.reach_of(prop));
  node.path = std::make_shared<const Path>(box.empty() ? Path{} : box_path(box));
  node.fill = {{1, 1, 1, 1}};
  node.space = std::make_shared<const Space>(std::move(space));
  return node;
}

View orbited(View view, double round, double upward) {
  constexpr double steepest = std::numbers::pi / 2 - 1e-6;
  const Triple out = view.eye - view.target;
  const Point level = direction(std::atan2(out.x, out.z) + round);
  const Point raised = direction(
      std::clamp(std::atan2(out.y, std::hypot(out.x, out.z)) + upward, -steepest, steepest));
  const Triple way{without_speck(level.y, 1) * raised.x, without_speck(raised.y, 1),
                   without_speck(level.x, 1) * raised.x};
  view.eye = view.target + way * norm(out);
  return view;
}

std::vector<const Prop*> earlier_props(const Space& before, const Space& now) {
  std::unordered_map<std::uint64_t, std::vector<const Prop*>> by_part;
  for (auto prop = before.props.rbegin(); prop != before.props.rend(); ++prop)
    by_part[prop->picture << Node::part_bits ^ prop->part].push_back(&*prop);
  std::vector<const Prop*> earlier;
  for (const Prop& prop : now.props) {
    std::vector<const Prop*>& own = by_part[prop.picture << Node::part_bits ^ prop.part];
    earlier.push_back(own.empty() ? &prop : own.back());
    if (!own.empty()) own.pop_back();
  }
  return earlier;
}

Space part_way(const Space& from, const Space& to, double t) {
  Space between = to;
  View& view = between.view;
  view.eye = part_way(from.view.eye, view.eye, t);
  view.target = part_way(from.view.target, view.target, t);
  for (const auto number : {&View::field, &View::roll, &View::perspective})
    view.*number = std::lerp(from.view.*number, view.*number, t);
  view.matrix = lerp(from.view.matrix, view.matrix, t);
  const std::vector<const Prop*> earlier = earlier_props(from, to);
  for (std::size_t at = 0; at < earlier.size(); ++at) {
    Placing& placing = between.props[at].placing;
    if (earlier[at]->placing != placing) placing = part_way(earlier[at]->placing, placing, t);
  }
  return between;
}

}  // namespace appl
