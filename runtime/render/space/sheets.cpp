// Flat pictures in a space. One that faces the eye is drawn just as it is outside. Of one that
// slants, plain fills are projected as outlines, strokes become threads, and the rest a texture.
#include "runtime/frame/extent.hpp"
#include "runtime/frame/mesh.hpp"
#include "runtime/render/space/cast.hpp"

namespace appl::render::space {

void Cast::add_flat(const Prop& prop) {
  if (space_->has_cards && (prop.snapshot || is_costly(prop.nodes)) && add_card(prop)) return;
  const Placing seeing = camera_->lens.seeing(prop);
  const std::optional<Transform> to_view = square_on_placing(prop, camera_->lens);
  if (!to_view) return add_slanting(prop, prop.nodes, {}, prop.opacity);
  const Transform to_pixels = camera_->from_view() * *to_view;
  const auto nearness = static_cast<float>(camera_->lens.nearness(seeing.at.z));
  add_sheet({prop.nodes,
             to_pixels,
             bounds(box_path(prop.area), to_pixels),
             prop.opacity,
             {},
             nearness,
             nearness,
             0},
            seeing);
}

bool Cast::add_card(const Prop& prop) {
  const Lens& lens = camera_->lens;
  const Pose pose(lens, prop, camera_->from_view());
  const std::vector<Point> corners = pose.corners_within(camera_->window);
  if (corners.empty()) return false;
  Sheet sheet{
      .box = pose.box_within(camera_->window),
      .opacity = prop.opacity,
      .farthest = FLT_MAX,
      .nearest = -FLT_MAX,
      .card = store_->cards.of(prop, space_->view, *camera_, pose, *draw_, room_for_cards_)};
  const Placing seeing = lens.seeing(prop);
  for (const Point corner : corners) {
    const auto nearness = static_cast<float>(lens.nearness(seeing({corner.x, corner.y, 0}).z));
    sheet.farthest = std::min(sheet.farthest, nearness);
    sheet.nearest = std::max(sheet.nearest, nearness);
  }
  if (sheet.card.image) add_sheet(sheet, seeing);
  return sheet.card.image != nullptr;
}

void Cast::add_slanting(const Prop& prop, std::span<const Node> nodes, const Transform& outer,
                        float opacity) {
  for_each_tree(nodes, [&](Tree tree) {
    const Node& node = tree[0];
    const bool is_plain =
        node.is_group ? !node.path && !node.effects
                      : !node.image && !node.space && !node.fill.gradient && !node.stroke.gradient;
    if (!is_plain) return add_as_texture(prop, tree, outer, opacity);
    if (!node.is_group)
      return add_shape(prop, node, outer * node.transform, opacity * node.opacity);
    add_slanting(prop, members_of(tree), outer * node.transform, opacity * node.opacity);
  });
}

void Cast::add_shape(const Prop& prop, const Node& shape, const Transform& transform,
                     float opacity) {
  const Placing seeing = camera_->lens.seeing(prop) * in_plane(transform);
  const std::shared_ptr<const Path> path = own_path(shape);
  const double share =
      length(own_bounds(shape).size()) * scale_of(transform) / length(prop.area.size());
  const double tolerance = std::clamp(0.05 / (share * pixels_across_ + 1e-9), 2e-6, 0.01);
  std::vector<std::vector<Knot>> runs;
  Path outline;
  Sheet sheet{.opacity = opacity, .farthest = FLT_MAX, .nearest = -FLT_MAX};
  for (const Contour& contour : flatten(*path, tolerance)) {
    std::vector<Knot>& knots = runs.emplace_back();
    std::vector<Triple> corners;
    for (const Point point : contour.points)
      corners.push_back(knots.emplace_back(Knot{seeing({point.x, point.y, 0})}).seen);
    if (!shape.fill.visible() || corners.size() < 3) continue;
    std::vector<Point> points;
    for (const Vertex& vertex : camera_->cut(std::move(corners))) {
      points.push_back({vertex.x, vertex.y});
      sheet.farthest = std::min(sheet.farthest, vertex.nearness);
      sheet.nearest = std::max(sheet.nearest, vertex.nearness);
    }
    append(outline, polyline_path(points, true));
  }
  if (!outline.points.empty()) {
    sheet.box = box_around(outline.points);
    sheet.nodes = {
        &outlines_.emplace_back(Node{.even_odd = shape.even_odd,
                                     .path = std::make_shared<const Path>(std::move(outline)),
                                     .fill = shape.fill}),
        1};
    add_sheet(sheet, seeing);
  }
  if (!shape.stroke.visible() || shape.thickness <= 0) return;
  Colour colour = shape.stroke.colour;
  colour.alpha *= opacity;
  const Line line{prop,
                  colour,
                  shape.thickness,
                  shape.pen.get(),
                  prop.pen_scale * scale_of(transform),
                  ++lines_,
                  plane_of(seeing)};
  for (const std::vector<Knot>& knots : runs) add_line(line, knots);
}

void Cast::add_as_texture(const Prop& prop, std::span<const Node> tree, const Transform& outer,
                          float opacity) {
  static const std::shared_ptr<const Mesh> square =
      finished({.points = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}},
                .uvs = {{0, 0}, {1, 0}, {1, 1}, {0, 1}},
                .faces = {{0, 1, 2}, {0, 2, 3}}});
  const Box area = reach_of(tree);
  const Point size = area.size();
  if (!std::isnormal(size.x * size.y)) return;
  const Placing seeing = camera_->lens.seeing(prop) *
                         in_plane(outer * Transform{size.x, 0, 0, size.y, area.low.x, area.low.y});
  const double pixels =
      1.5 * pixels_across_ * length(size) * scale_of(outer) / length(prop.area.size());
  add_body({square.get(),
            square->faces,
            &prop,
            {0, 0, 0, 0},
            opacity,
            Prop::Shading::None,
            &store_->textures.of(tree, area, std::min(pixels, 2047.0), *draw_),
            plane_of(seeing)},
           seeing);
}

void Cast::add_sheet(Sheet sheet, const Placing& seeing) {
  const Lens& lens = camera_->lens;
  const Triple normal = unit(cross(seeing.x, seeing.y));
  const double offset = dot(normal, seeing.at) / lens.distance + normal.z;
  const double edge_on = normal.z - offset * lens.perspective;
  const auto nearness = [&](Point pixel) {
    return (offset - dot({normal.x, normal.y}, camera_->back(pixel))) / edge_on;
  };
  sheet.slope = {nearness({1, 0}) - nearness({}), nearness({0, 1}) - nearness({}), nearness({})};
  sheet.box = overlap(grown(sheet.box, 1), camera_->window);
  if (!(norm(sheet.slope) < 1e9) || sheet.box.empty()) return;
  const std::size_t planes = planes_.size();
  sheet.plane = plane_of(seeing);
  sheet.is_first = planes_.size() > planes;
  const auto [low, high] = sheet.box;
  enter({Kind::Sheet, sheets.size()}, false, static_cast<float>(low.x), static_cast<float>(high.x),
        static_cast<float>(low.y), static_cast<float>(high.y));
  sheets.push_back(sheet);
}

std::uint32_t Cast::plane_of(const Placing& seeing) {
  constexpr double fineness = 1e6;
  Triple normal = unit(cross(seeing.x, seeing.y)) * fineness;
  if (dot(normal, {0.31, 0.17, 1}) < 0) normal = normal * -1;
  const std::array key{std::round(normal.x), std::round(normal.y), std::round(normal.z),
                       std::round(dot(normal, seeing.at) / camera_->lens.distance)};
  return planes_.try_emplace(key, planes_.size() + 1).first->second;
}

}  // namespace appl::render::space
