#include "runtime/render/space/shader.hpp"

#include "runtime/frame/colour.hpp"
#include "runtime/frame/mesh.hpp"

namespace appl::render::space {
namespace {

using Weights = std::array<float, 3>;
constexpr std::size_t steps = Spots::steps;

/// A function from 0 to 1.
template <typename Entry>
std::array<Entry, steps + 1> tabulated(double (*function)(double)) {
  std::array<Entry, steps + 1> table{};
  for (std::size_t at = 0; at <= steps; ++at)
    table[at] = static_cast<Entry>(function(static_cast<double>(at) / steps));
  return table;
}

int step_of(float share) { return static_cast<int>(share * (2 * steps) + 1) / 2; }

float light_in(float channel) {
  static const std::array<float, steps + 1> lights = tabulated<float>(light_of);
  return lights[step_of(channel)];
}

/// How much each corner of a face counts at a place among the pixels, in perspective. They do not
/// add up to 1, and their sum's sign says which side of the face shows.
[[gnu::always_inline]] inline Weights shares_at(const Body& body, const Mesh::Face& face, float x,
                                                float y) {
  const Vertex* vertices = body.projection->vertices.data();
  const auto from_here = [&](std::size_t corner) {
    const Vertex& vertex = vertices[face[corner]];
    return std::array{(vertex.x - x) * vertex.divisor, (vertex.y - y) * vertex.divisor};
  };
  const std::array<float, 2> a = from_here(0), b = from_here(1), c = from_here(2);
  return {b[0] * c[1] - c[0] * b[1], c[0] * a[1] - a[0] * c[1], a[0] * b[1] - b[0] * a[1]};
}

Colour textured(Colour colour, const Body& body, const Mesh::Face& face, const Weights& weights,
                float x, float y) {
  const Mesh& mesh = *body.mesh;
  const Bitmap* image = body.prop->image.get();
  const auto place_by = [&](const Weights& shares) {
    Point sum;
    for (const std::size_t at : {0, 1, 2})
      sum = sum + Point{mesh.uvs[face[at]][0], mesh.uvs[face[at]][1]} * shares[at];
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
    const Colour texel =
        straightened(texel_at(*image, place_by(weights), across, down, mesh.wraps));
    colour = {colour.red * texel.red, colour.green * texel.green, colour.blue * texel.blue,
              body.prop->image_has_alpha ? colour.alpha * texel.alpha : colour.alpha};
  }
  if (!body.decal) return colour;
  const Colour top = texel_at(*body.decal, place_by(weights), across, down,
                              {Mesh::Wrap::Clamp, Mesh::Wrap::Clamp});
  const float under = colour.alpha * std::max(1 - top.alpha, 0.0F);
  return straightened({top.red + colour.red * under, top.green + colour.green * under,
                       top.blue + colour.blue * under, top.alpha + under});
}

bool is_plain(const Body& body) {
  return body.mesh->colours.empty() && !body.decal && !body.prop->image && !body.shows_faces;
}

/// At the middle of a pixel. It is not premultiplied, and is without the body's opacity.
Colour colour_at(const Body& body, const Mesh::Face& face, int column, int row) {
  const Mesh& mesh = *body.mesh;
  if (body.shows_faces)
    return from_hsl(2.4 * static_cast<double>(&face - mesh.faces.data()), 0.7, 0.6,
                    body.fill.alpha);
  const float x = static_cast<float>(column) + 0.5F;
  const float y = static_cast<float>(row) + 0.5F;
  const Weights areas = shares_at(body, face, x, y);
  const float side = std::copysign(1.0F, areas[0] + areas[1] + areas[2]);
  // Less would make numbers that are slow to multiply.
  constexpr float least = 1e-18F;
  const float a = std::max(areas[0] * side, least), b = std::max(areas[1] * side, least),
              c = std::max(areas[2] * side, least);
  const auto held = [](float channel) { return channel > 0 ? std::min(channel, 1.0F) : 0; };
  Colour colour = body.fill;
  if (!mesh.colours.empty()) {
    const float shrinking = 1 / (a + b + c);
    const auto mixed = [&](float Colour::*channel) {
      return colour.*channel *
             (a * mesh.colours[face[0]].*channel + b * mesh.colours[face[1]].*channel +
              c * mesh.colours[face[2]].*channel) *
             shrinking;
    };
    const auto hue = [&](float Colour::*channel) {
      if (!mesh.mixes_light) return mixed(channel);
      const auto light = [&](std::size_t at) { return light_in(mesh.colours[face[at]].*channel); };
      const float sum = held((a * light(0) + b * light(1) + c * light(2)) * shrinking);
      return colour.*channel * static_cast<float>(bytes_of_roots()[step_of(std::sqrt(sum))]) / 255;
    };
    colour = {hue(&Colour::red), hue(&Colour::green), hue(&Colour::blue), mixed(&Colour::alpha)};
  }
  if ((body.prop->image || body.decal) && !mesh.uvs.empty())
    colour = textured(colour, body, face, {a, b, c}, x, y);
  return {held(colour.red), held(colour.green), held(colour.blue), held(colour.alpha)};
}

}  // namespace

const std::array<std::int32_t, steps + 1>& bytes_of_roots() {
  static const auto bytes =
      tabulated<std::int32_t>([](double root) { return std::round(255 * encoded(root * root)); });
  return bytes;
}

Shader::Shader(const Space& space, const Camera& camera)
    : fog(space, camera.lens), camera_(camera), ambient_(static_cast<float>(space.ambient)) {
  const Placing& to_seen = camera.lens.to_seen;
  for (const Light& light : space.lights) {
    const Triple place = light.follows_eye ? undone(to_seen).direction(light.place) : light.place;
    // Land has maps of its own, or it would leave few texels for what stands on it.
    for (const bool of_land : {false, true}) {
      std::vector<const Prop*> casters;
      for (const Prop& prop : space.props) {
        if (light.casts && Shadow::casts(prop) && (prop.land != nullptr) == of_land)
          casters.push_back(&prop);
      }
      if (!casters.empty())
        shadows_.emplace_back(lamps_.size(), Shadow(casters, place, light.is_distant, camera));
    }
    lamps_.push_back({narrowed(light.is_distant ? unit(to_seen.direction(place)) : to_seen(place)),
                      narrowed(light.power), light.is_distant, static_cast<float>(light.falloff)});
    lamps_.back().unshaded.fill(1);
  }
}

void Shader::add_unlit(const Body& body, const Mesh::Face& face, int column, int row,
                       float nearness, Pigment& result) const {
  const Colour colour = is_plain(body) ? body.fill : colour_at(body, face, column, row);
  const float alpha = colour.alpha * body.opacity;
  result =
      fog(packed(colour.red * alpha, colour.green * alpha, colour.blue * alpha, alpha), nearness);
}

void Shader::begin(const Body& body) {
  finish();
  if (std::exchange(body_, &body) != &body) filled_ = 0;
  spots_.to_normal = body.to_normal;
  spots_.shine = body.shine;
}

void Shader::fetch_corners() {
  const Mesh& mesh = *body_->mesh;
  const Vertex* vertices = body_->projection->vertices.data();
  const Mesh::Vector* normals =
      body_->shading == Prop::Shading::Flat || mesh.normals.empty() ? nullptr : mesh.normals.data();
  Mesh::Vector level{};
  for (std::size_t at = 0; at < spots_.count; ++at) {
    const Mesh::Face& face = *faces_[at];
    if (!normals && (at == 0 || faces_[at - 1] != &face))
      level = narrowed(unit(face_normal(mesh, face)));
#pragma GCC unroll 3
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const std::uint32_t point = face[corner];
      spots_.corners[corner][at] = vertices[point];
      spots_.corner_normals[corner][at] = normals ? normals[point] : level;
    }
  }
}

void Shader::fetch_colours() {
  const Body& body = *body_;
  if (is_plain(body)) {
    for (; filled_ < spots_.count; ++filled_) {
      for (const std::size_t channel : {0, 1, 2})
        spots_.share[channel][filled_] = body.light[channel];
      alphas_[filled_] = body.fill.alpha * body.opacity;
    }
    return;
  }
  for (std::size_t at = 0; at < spots_.count; ++at) {
    const Colour colour = colour_at(body, *faces_[at], static_cast<int>(spots_.x[at]),
                                    static_cast<int>(spots_.y[at]));
    spots_.share[0][at] = light_in(colour.red);
    spots_.share[1][at] = light_in(colour.green);
    spots_.share[2][at] = light_in(colour.blue);
    alphas_[at] = colour.alpha * body.opacity;
  }
}

void Shader::light(Spots& spots) {
  const auto triple = [](const std::array<Spots::Column, 3>& columns, std::size_t at) {
    return Triple{columns[0][at], columns[1][at], columns[2][at]};
  };
  for (const auto& [lamp, shadow] : shadows_) lamps_[lamp].unshaded.fill(1);
  for (const auto& [lamp, shadow] : shadows_) {
    for (std::size_t at = 0; at < spots.count; ++at)
      lamps_[lamp].unshaded[at] *=
          shadow.unshaded(triple(spots.place, at), triple(spots.normal, at));
  }
  illuminate(spots, lamps_, ambient_, camera_.lens);
}

void Shader::finish() {
  if (spots_.count == 0) return;
  fetch_corners();
  fetch_colours();
  locate(spots_, camera_);
  light(spots_);
  const auto& bytes = bytes_of_roots();
  const std::size_t count = std::exchange(spots_.count, 0);
  for (std::size_t at = 0; at < count; ++at) {
    const auto byte = [&](std::size_t channel) -> std::uint32_t {
      return bytes[spots_.root[channel][at]];
    };
    const std::uint32_t solid = 0xFF000000U | byte(0) << 16 | byte(1) << 8 | byte(2);
    *results_[at] = fog(
        alphas_[at] >= 1 ? solid : scaled(solid, pigment_of(packed(0, 0, 0, alphas_[at])).cover),
        spots_.nearness[at]);
  }
}

}  // namespace appl::render::space
