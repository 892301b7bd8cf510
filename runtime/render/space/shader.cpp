#include "runtime/render/space/shader.hpp"
#include "runtime/frame/colour.hpp"
#include "runtime/frame/mesh.hpp"

namespace appl::render::space {
namespace {

constexpr std::size_t steps = 4095;

/// A function from 0 to 1.
template <typename Entry>
std::array<Entry, steps + 1> tabulated(double (*function)(double)) {
  std::array<Entry, steps + 1> table{};
  for (std::size_t at = 0; at <= steps; ++at) table[at] = static_cast<Entry>(function(static_cast<double>(at) / steps));
  return table;
}

int step_of(float share) { return static_cast<int>(share * (2 * steps) + 1) / 2; }

float light_in(float channel) {
  static const std::array<float, steps + 1> lights = tabulated<float>(light_of);
  return lights[step_of(channel)];
}

/// How much each corner of a face counts at a place among the pixels, in perspective. They do not
/// add up to 1, and their sum's sign says which side of the face shows.
[[gnu::always_inline]] inline std::array<float, 3> shares_at(const Body& body, const Mesh::Face& face, float x, float y) {
  const Vertex* vertices = body.projection->vertices.data();
  const auto from_here = [&](std::size_t corner) {
    const Vertex& vertex = vertices[face[corner]];
    return std::array{(vertex.x - x) * vertex.divisor, (vertex.y - y) * vertex.divisor};
  };
  const std::array<float, 2> a = from_here(0), b = from_here(1), c = from_here(2);
  return {b[0] * c[1] - c[0] * b[1], c[0] * a[1] - a[0] * c[1], a[0] * b[1] - b[0] * a[1]};
}

}  // namespace

Shader::Shader(const Space& space, const Camera& camera)
    : fog(space, camera.lens),
      camera_(camera),
      ambient_(static_cast<float>(space.ambient)),
      distance_(static_cast<float>(camera.lens.distance)),
      perspective_(static_cast<float>(camera.lens.perspective)) {
  const Transform& back = camera.back;
  std::ranges::transform(std::array{back.xx, back.yx, back.xy, back.yy, back.dx, back.dy}, back_.begin(), [](double entry) { return static_cast<float>(entry); });
  const Placing& to_seen = camera.lens.to_seen;
  for (const Light& light : space.lights) {
    const Triple place = light.follows_eye ? undone(to_seen).direction(light.place) : light.place;
    if (light.casts) shadows_.emplace_back(lamps_.size(), Shadow(space, place, light.is_distant, camera.lens));
    lamps_.push_back({narrowed(light.is_distant ? unit(to_seen.direction(place)) : to_seen(place)),
                      narrowed(light.power), light.is_distant, static_cast<float>(light.falloff)});
    lamps_.back().unshaded.fill(1);
  }
}

/// Not premultiplied, and without the body's opacity.
Colour Shader::colour_at(const Body& body, const Mesh::Face& face, const Weights& weights, float x, float y) {
  const Mesh& mesh = *body.mesh;
  Colour colour = body.fill;
  if (!mesh.colours.empty()) {
    for (const auto channel : {&Colour::red, &Colour::green, &Colour::blue, &Colour::alpha})
      colour.*channel *= weights[0] * mesh.colours[face[0]].*channel + weights[1] * mesh.colours[face[1]].*channel + weights[2] * mesh.colours[face[2]].*channel;
  }
  const Bitmap* image = body.prop->image.get();
  if ((!image && !body.decal) || mesh.uvs.empty()) return colour;
  const auto place_by = [&](const Weights& shares) {
    Point sum;
    for (const std::size_t at : {0, 1, 2}) sum = sum + Point{mesh.uvs[face[at]][0], mesh.uvs[face[at]][1]} * shares[at];
    return sum * (1 / (shares[0] + shares[1] + shares[2]));
  };
  const Point middle = place_by(shares_at(body, face, x, y));
  const Point across = place_by(shares_at(body, face, x + 1, y)) - middle;
  const Point down = place_by(shares_at(body, face, x, y + 1)) - middle;
  const auto straightened = [](Colour mixed) {
    const float factor = mixed.alpha > 0 ? 1 / mixed.alpha : 0;
    return Colour{mixed.red * factor, mixed.green * factor, mixed.blue * factor, mixed.alpha};
  };
  if (image) {
    const Colour texel = straightened(texel_at(*image, place_by(weights), across, down, true));
    colour = {colour.red * texel.red, colour.green * texel.green, colour.blue * texel.blue,
              body.prop->image_has_alpha ? colour.alpha * texel.alpha : colour.alpha};
  }
  if (!body.decal) return colour;
  const Colour top = texel_at(*body.decal, place_by(weights), across, down, false);
  const float under = colour.alpha * std::max(1 - top.alpha, 0.0F);
  return straightened({top.red + colour.red * under, top.green + colour.green * under, top.blue + colour.blue * under, top.alpha + under});
}

void Shader::add(const Body& body, std::uint32_t face, int column, int row, int sample, float nearness, Pigment& result) {
  const Mesh& mesh = *body.mesh;
  const Mesh::Face& corners = body.faces[face - body.first_face];
  const auto x = static_cast<float>(column);
  const auto y = static_cast<float>(row);
  // The middle of the pixel may be just off the face.
  Weights weights = shares_at(body, corners, x + 0.5F, y + 0.5F);
  const float side = std::copysign(1.0F, weights[0] + weights[1] + weights[2]);
  for (float& weight : weights) weight = std::max(weight * side, FLT_MIN);

  const bool is_plain = mesh.colours.empty() && !body.decal && !body.prop->image;
  Colour colour = body.fill;
  const float shrinking = 1 / (weights[0] + weights[1] + weights[2]);
  for (float& weight : weights) weight *= shrinking;
  if (!is_plain) {
    colour = colour_at(body, corners, weights, x + 0.5F, y + 0.5F);
    for (float* channel : {&colour.red, &colour.green, &colour.blue, &colour.alpha}) *channel = *channel > 0 ? std::min(*channel, 1.0F) : 0;
  }
  const float alpha = colour.alpha * body.opacity;
  if (body.shading == Prop::Shading::None) {
    result = fog(packed(colour.red * alpha, colour.green * alpha, colour.blue * alpha, alpha), nearness);
    return;
  }

  Mesh::Vector normal{};
  if (body.shading == Prop::Shading::Flat || mesh.normals.empty()) {
    normal = narrowed(unit(face_normal(mesh, corners)));
  } else {
    const auto& [a, b, c] = std::tie(mesh.normals[corners[0]], mesh.normals[corners[1]], mesh.normals[corners[2]]);
#pragma GCC unroll 3
    for (std::size_t axis = 0; axis < 3; ++axis) normal[axis] = weights[0] * a[axis] + weights[1] * b[axis] + weights[2] * c[axis];
  }
  const std::size_t at = spots_.count++;
  const Mesh::Vector light = is_plain ? body.light : Mesh::Vector{light_in(colour.red), light_in(colour.green), light_in(colour.blue)};
#pragma GCC unroll 3
  for (std::size_t axis = 0; axis < 3; ++axis) {
    spots_.normal[axis][at] = side * (body.to_normal[0][axis] * normal[0] + body.to_normal[1][axis] * normal[1] + body.to_normal[2][axis] * normal[2]);
    spots_.light[axis][at] = light[axis];
  }
  const float divisor = distance_ / (1 + nearness * perspective_);
  const float own_x = x + sample_xs[sample];
  const float own_y = y + sample_ys[sample];
  spots_.place[0][at] = (back_[0] * own_x + back_[2] * own_y + back_[4]) * divisor;
  spots_.place[1][at] = (back_[1] * own_x + back_[3] * own_y + back_[5]) * divisor;
  spots_.place[2][at] = nearness * divisor - distance_;
  spots_.shine[at] = static_cast<float>(body.prop->shine);
  waiting_[at] = {&result, alpha, nearness};
  if (spots_.count == Spots::most) finish();
}

void Shader::finish() {
  const auto triple = [](const std::array<Spots::Column, 3>& columns, std::size_t at) { return Triple{columns[0][at], columns[1][at], columns[2][at]}; };
  for (const auto& [lamp, shadow] : shadows_) {
    for (std::size_t at = 0; at < spots_.count; ++at)
      lamps_[lamp].unshaded[at] = shadow.unshaded(triple(spots_.place, at), unit(triple(spots_.normal, at)));
  }
  illuminate(spots_, lamps_, ambient_, camera_.lens);
  static const std::array<std::uint8_t, steps + 1> bytes = tabulated<std::uint8_t>([](double root) { return std::round(255 * encoded(root * root)); });
  for (std::size_t at = 0; at < spots_.count; ++at) {
    const auto byte = [&](std::size_t channel) -> std::uint32_t { return bytes[step_of(spots_.light[channel][at])]; };
    const auto& [result, alpha, nearness] = waiting_[at];
    const std::uint32_t solid = 0xFF000000U | byte(0) << 16 | byte(1) << 8 | byte(2);
    *result = fog(alpha >= 1 ? solid : scaled(solid, pigment_of(packed(0, 0, 0, alpha)).cover), nearness);
  }
  spots_.count = 0;
}

}  // namespace appl::render::space
