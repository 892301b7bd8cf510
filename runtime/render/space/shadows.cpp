#include "runtime/render/space/shadows.hpp"

#include <numbers>

#include "runtime/frame/extent.hpp"
#include "runtime/frame/mesh.hpp"

namespace appl::render::space {
namespace {

/// Bayer's order, by which a translucent solid shades only its share of the texels.
float threshold_at(int column, int row) {
  const int mixed = column ^ row;
  return (static_cast<float>((mixed & 1) << 3 | (row & 1) << 2 | (mixed & 2) | (row & 2) >> 1) +
          0.5F) /
         16;
}

/// In the view of a distant light. A floor is left out, so that the texels go where they matter:
/// if the largest solid is convex, it shades only the others.
Box area_of_shadows(Shadow::Casters casters, const Lens& light, const Lens& eye) {
  std::vector<std::pair<Box, const Mesh*>> solids;
  for (const Prop* caster : casters) {
    const Prop& prop = *caster;
    const Placing placing = undone(eye.to_seen) * eye.seeing(prop);
    Box& box = solids.emplace_back(Box{}, prop.mesh.get()).first;
    for (const Triple corner : corners_of(prop.mesh->extent))
      box.include(light.image_of(placing(corner)));
  }
  const auto largest = std::ranges::max_element(
      solids, {}, [](const auto& solid) { return length(solid.first.size()); });
  constexpr std::size_t few_faces = 400;
  const Mesh& mesh = *largest->second;
  const auto is_outermost = [&](const Mesh::Face& face) {
    const Triple normal = unit(face_normal(mesh, face));
    const double level =
        dot(normal, widened(mesh.points[face[0]])) + 1e-5 * norm(mesh.extent.size());
    return std::ranges::all_of(mesh.points, [&](const Mesh::Vector& point) {
      return dot(normal, widened(point)) <= level;
    });
  };
  if (mesh.faces.size() <= few_faces && std::ranges::all_of(mesh.faces, is_outermost))
    solids.erase(largest);
  Box all;
  for (const auto& solid : solids) all.include(solid.first);
  return all;
}

}  // namespace

Shadow::Shadow(Casters casters, Triple place, bool is_distant, const Camera& viewer) {
  const Lens& eye = viewer.lens;
  Extent all;
  double nearest = eye.distance;
  const Placing to_space = undone(eye.to_seen);
  for (const Prop* caster : casters) {
    const Prop& prop = *caster;
    for (const Triple corner : corners_of(prop.mesh->extent))
      all.include((to_space * eye.seeing(prop))(corner));
    nearest =
        std::min(nearest, std::abs(eye.divisor(eye.seeing(prop)(prop.mesh->extent.centre()).z)));
  }
  const double size = norm(all.size());
  if (!std::isnormal(size)) return;
  // A pixel is shaded once, so an edge that is sharper than that would be jagged.
  const double pixel = nearest / viewer.magnification;
  if (is_distant) {
    const View view{
        .eye = all.centre() + unit(place) * size, .target = all.centre(), .perspective = 0};
    add_map(casters, view, area_of_shadows(casters, Lens(view), eye), eye,
            size / Lens(view).focal / pixel);
    return;
  }
  for (const Triple way :
       {Triple{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}})
    add_map(casters, {.eye = place, .target = place + way * size, .field = std::numbers::pi / 2},
            {{-1, -1}, {1, 1}}, eye, size / 2 / pixel);
}

/// `finest` is the most texels that a unit of the area is to have.
void Shadow::add_map(Casters casters, const View& view, const Box& area, const Lens& eye,
                     double finest) {
  constexpr double margin = 8, most_texels = 1008;
  const double breadth = std::max(area.size().x, area.size().y);
  const double scale = std::min(most_texels / breadth, finest);
  if (!std::isnormal(scale) || !std::isnormal(breadth)) return;
  const int side = static_cast<int>(std::ceil(scale * breadth + 2 * margin));
  const Camera camera(view, shift_by({margin, margin}) * scale_by(scale) * shift_by(area.low * -1),
                      {{}, Point{1, 1} * side});
  Map& map = maps_.emplace_back(Map{camera, camera.lens.to_seen * undone(eye.to_seen), side,
                                    std::vector(static_cast<std::size_t>(side) * side, -FLT_MAX)});
  Projection projection;
  for (const Prop* caster : casters) {
    const Prop& prop = *caster;
    const float density = prop.opacity * prop.fill.alpha;
    const auto add = [&](std::uint32_t /*face*/, const Vertex& a, const Vertex& b,
                         const Vertex& c) {
      const Triangle triangle(a, b, c);
      const Range rows = range_of(triangle.top, triangle.bottom, {0, triangle.is_empty ? 0 : side});
      for (int row = rows.first; row < rows.end; ++row) {
        const Range columns =
            triangle.columns_in(row, range_of(triangle.left, triangle.right, {0, side}));
        for (int column = columns.first; column < columns.end; ++column) {
          const float x = static_cast<float>(column) + 0.5F;
          const float y = static_cast<float>(row) + 0.5F;
          if (!triangle.covers(x, y) || threshold_at(column, row) > density) continue;
          float& nearest = map.nearness[row * side + column];
          nearest = std::max(nearest, triangle.nearness_at(x, y));
        }
      }
    };
    const std::span<const Mesh::Face> faces = shown_of(prop.mesh->faces, prop);
    projection.make(*prop.mesh, map.from_eye * eye.seeing(prop), camera);
    const std::vector<Vertex>& at = projection.vertices;
    projection.for_each(
        *prop.mesh, faces, camera,
        [&](std::uint32_t face) {
          add(face, at[faces[face][0]], at[faces[face][1]], at[faces[face][2]]);
        },
        add);
  }
}

float Shadow::unshaded(Triple seen, Triple normal) const {
  // A box of 4 by 4 texels, which holds each of the thresholds once wherever it lies.
  constexpr int breadth = 4;
  if (maps_.empty()) return 1;
  const Map& map = *std::ranges::min_element(
      maps_, {}, [seen](const Map& each) { return each.from_eye(seen).z; });
  const Camera& camera = map.camera;
  const int side = map.side;
  // It is lifted clear of its own surface, as far out as that is looked at.
  const double texel = camera.lens.divisor(map.from_eye(seen).z) / camera.magnification;
  Camera::Beyond beyond = 0;
  const Vertex at = camera.vertex_of(map.from_eye(seen + normal * (breadth * texel)), beyond);
  const float left = at.x - breadth / 2.0F;
  const float top = at.y - breadth / 2.0F;
  if (beyond != 0 || std::min(left, top) < 0 ||
      std::max(left, top) >= static_cast<float>(side - breadth - 1))
    return 1;
  const auto weight = [](float start, int step) {
    const float part = start - std::floor(start);
    return step == 0 ? 1 - part : step == breadth ? part : 1;
  };
  const float* nearest = &map.nearness[static_cast<int>(top) * side + static_cast<int>(left)];
  float lit = 0;
  for (int row = 0; row <= breadth; ++row, nearest += side) {
    float across = 0;
    for (int column = 0; column <= breadth; ++column)
      across += nearest[column] <= at.nearness ? weight(left, column) : 0;
    lit += across * weight(top, row);
  }
  return lit / (breadth * breadth);
}

}  // namespace appl::render::space
