#include "runtime/render/space/cast.hpp"

#include <climits>

#include "runtime/frame/colour.hpp"
#include "runtime/frame/extent.hpp"
#include "runtime/frame/mesh.hpp"

namespace appl::render::space {

void Cast::gather(const Space& space, const Camera& camera, Textures& textures,
                  const DrawFlat& draw) {
  camera_ = &camera;
  textures_ = &textures;
  draw_ = &draw;
  bodies.clear();
  threads.clear();
  sheets.clear();
  pieces_.clear();
  outlines_.clear();
  planes_.clear();
  bins.resize(static_cast<std::size_t>(camera.window.high.y) / Strip::most_rows + 1);
  for (Bin& bin : bins) {
    bin.opaque.clear();
    bin.clear.clear();
    bin.columns = {INT_MAX, 0};
  }
  const Transform to_pixels =
      camera.onto * scale_by(1 / camera.lens.focal) * inverse(camera.lens.matrix);
  for (const Prop& prop : space.props) {
    const Box reach = camera.lens.reach_of(prop);
    if (reach.empty() ||
        overlap(grown(bounds(box_path(reach), to_pixels), 2), camera.window).empty())
      continue;
    if (prop.mesh) {
      add_mesh(prop);
    } else {
      add_flat(prop);
    }
  }
  projections_.resize(bodies.size());
}

void Cast::enter(Entry entry, bool is_opaque, float left, float right, float top, float bottom) {
  const auto [low, high] = camera_->window;
  const Range rows = range_of(top, bottom, {static_cast<int>(low.y), static_cast<int>(high.y)});
  const Range columns = range_of(left, right, {static_cast<int>(low.x), static_cast<int>(high.x)});
  if (rows.first >= rows.end || columns.first >= columns.end) return;
  for (int at = rows.first / Strip::most_rows; at * Strip::most_rows < rows.end; ++at) {
    Bin& bin = bins[at];
    (is_opaque ? bin.opaque : bin.clear).push_back(entry);
    bin.columns = {std::min(bin.columns.first, columns.first),
                   std::max(bin.columns.end, columns.end)};
  }
}

double Cast::pixels_across(const Prop& prop) const {
  return length(camera_->lens.reach_of(prop).size()) * camera_->magnification / camera_->lens.focal;
}

void Cast::add_mesh(const Prop& prop) {
  const Mesh& mesh = *prop.mesh;
  const Placing seeing = camera_->lens.seeing(prop);
  Body body{&mesh, shown_of(mesh.faces, prop), &prop, prop.fill, prop.opacity, prop.shading};
  if (!prop.nodes.empty() && !prop.area.empty() && !mesh.uvs.empty())
    body.decal =
        &textures_->of(prop.nodes, prop.area, std::min(3 * pixels_across(prop), 2047.0), *draw_);
  if (!body.faces.empty() && (body.fill.alpha > 0 || body.decal)) add_body(body, seeing);
  if (prop.stroke.alpha <= 0 || prop.thickness <= 0) return;
  Colour colour = prop.stroke;
  colour.alpha *= prop.opacity;
  const Line line{prop, colour, prop.thickness, prop.pen.get(), prop.pen_scale, ++lines_, 0};
  std::vector<Knot> knots;
  const bool is_outlined = prop.is_outlined && !mesh.faces.empty();
  if (is_outlined) add_silhouette(line, mesh, body.faces, seeing);
  for (const std::uint32_t index : shown_of(
           std::span(mesh.lines).first(is_outlined ? mesh.creases : mesh.lines.size()), prop)) {
    if (index == Mesh::pen_up) {
      add_line(line, knots);
      knots.clear();
      continue;
    }
    knots.push_back({seeing(widened(mesh.points[index]))});
    if (mesh.faces.empty() && !mesh.colours.empty()) knots.back().tint = mesh.colours[index];
  }
  add_line(line, knots);
}

void Cast::add_body(Body body, const Placing& seeing) {
  if (projections_.size() == bodies.size()) projections_.emplace_back();
  Projection& projection = projections_[bodies.size()];
  projection.make(*body.mesh, seeing, *camera_);
  body.projection = &projection;
  body.is_smooth = body.shading == Prop::Shading::None ||
                   (body.shading == Prop::Shading::Smooth && !body.mesh->normals.empty());
  if (!bodies.empty())
    body.first_face =
        bodies.back().first_face + static_cast<std::uint32_t>(bodies.back().faces.size());
  const Placing normals = for_normals(seeing);
  const double factor = std::copysign(1 / (norm(normals.x) + norm(normals.y) + norm(normals.z)),
                                      determinant(camera_->onto));
  body.to_normal = {narrowed(normals.x * factor), narrowed(normals.y * factor),
                    narrowed(normals.z * factor)};
  body.light =
      narrowed({light_of(body.fill.red), light_of(body.fill.green), light_of(body.fill.blue)});
  bodies.push_back(body);

  const bool is_opaque = body.fill.alpha * body.opacity >= 1 && !body.mesh->is_translucent &&
                         !body.prop->image_has_alpha;
  const auto add = [&](Entry entry, const Vertex& a, const Vertex& b, const Vertex& c) {
    enter(entry, is_opaque, std::min({a.x, b.x, c.x}), std::max({a.x, b.x, c.x}),
          std::min({a.y, b.y, c.y}), std::max({a.y, b.y, c.y}));
  };
  const Vertex* vertices = projection.vertices.data();
  projection.for_each(
      *body.mesh, body.faces, *camera_,
      [&](std::uint32_t index) {
        const auto [a, b, c] = body.faces[index];
        add({Kind::Face, body.first_face + index}, vertices[a], vertices[b], vertices[c]);
      },
      [&](std::uint32_t index, const Vertex& a, const Vertex& b, const Vertex& c) {
        add({Kind::Piece, pieces_.size()}, a, b, c);
        pieces_.push_back({{a, b, c}, body.first_face + index});
      });
}

}  // namespace appl::render::space
