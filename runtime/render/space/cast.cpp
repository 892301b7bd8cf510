#include "runtime/render/space/cast.hpp"

#include <climits>

#include "runtime/frame/colour.hpp"
#include "runtime/frame/extent.hpp"
#include "runtime/frame/mesh.hpp"

namespace appl::render::space {

void Cast::gather(const Space& space, const Camera& camera, Store& store, const DrawFlat& draw) {
  camera_ = &camera;
  space_ = &space;
  store_ = &store;
  // A quarter of a gibibyte.
  constexpr double most_card_pixels = 64e6;
  room_for_cards_ = most_card_pixels;
  ground.clear(space, camera);
  lands_.clear();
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
    bin.turfs.clear();
    bin.columns = {INT_MAX, 0};
  }
  const Transform to_pixels = camera.from_view();
  for (const Prop& prop : space.props) {
    const Box reach = camera.lens.reach_of(prop);
    if (reach.empty() ||
        overlap(grown(bounds(box_path(reach), to_pixels), 2), camera.window).empty())
      continue;
    pixels_across_ = length(reach.size()) * camera.magnification / camera.lens.focal;
    if (prop.land) {
      add_land(prop);
    } else if (prop.mesh) {
      add_mesh(prop,
               {.mesh = prop.mesh.get(),
                .fill = prop.fill,
                .shine = static_cast<float>(prop.shine),
                .shows_faces = space.shows_facets},
               camera.lens.seeing(prop));
    } else {
      add_flat(prop);
    }
  }
  projections_.resize(bodies.size());
}

template <typename Add>
void Cast::for_each_bin(Range rows, Range columns, const Add& add) {
  if (rows.first >= rows.end || columns.first >= columns.end) return;
  for (int at = rows.first / Strip::most_rows; at * Strip::most_rows < rows.end; ++at) {
    Bin& bin = bins[at];
    add(bin);
    bin.columns = {std::min(bin.columns.first, columns.first),
                   std::max(bin.columns.end, columns.end)};
  }
}

void Cast::enter(Entry entry, bool is_opaque, float left, float right, float top, float bottom) {
  const auto [low, high] = camera_->window;
  const Range rows = range_of(top, bottom, {static_cast<int>(low.y), static_cast<int>(high.y)});
  const Range columns = range_of(left, right, {static_cast<int>(low.x), static_cast<int>(high.x)});
  for_each_bin(rows, columns,
               [&](Bin& bin) { (is_opaque ? bin.opaque : bin.clear).push_back(entry); });
}

void Cast::add_land(const Prop& prop) {
  const auto first = static_cast<std::uint32_t>(ground.turfs.size());
  if (ground.add(prop)) {
    for (std::uint32_t at = first; at < ground.turfs.size(); ++at)
      for_each_bin(ground.turfs[at].rows, ground.turfs[at].columns,
                   [at](Bin& bin) { bin.turfs.push_back(at); });
    return;
  }
  const LandMeshes& meshes = lands_.emplace_back(prop, *space_, *camera_);
  const Colour fill{1, 1, 1, prop.fill.alpha};
  add_mesh(prop, {.mesh = &meshes.ground, .fill = fill}, meshes.seeing);
  add_mesh(prop, {.mesh = &meshes.water, .fill = fill, .shine = static_cast<float>(prop.shine)},
           meshes.seeing);
}

void Cast::add_mesh(const Prop& prop, Body body, const Placing& seeing) {
  const Mesh& mesh = *body.mesh;
  body.faces = shown_of(mesh.faces, prop);
  body.prop = &prop;
  body.opacity = prop.opacity;
  body.shading = prop.shading;
  if (!prop.nodes.empty() && !prop.area.empty() && !mesh.uvs.empty())
    body.decal =
        &store_->textures.of(prop.nodes, prop.area, std::min(3 * pixels_across_, 2047.0), *draw_);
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
  body.is_smooth =
      !body.shows_faces && (body.shading == Prop::Shading::None ||
                            (body.shading == Prop::Shading::Smooth && !body.mesh->normals.empty()));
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
