// Land as meshes, for all that Ground cannot do.
#include "runtime/frame/colour.hpp"
#include "runtime/render/space/ground.hpp"

namespace appl::render::space {
namespace {

/// A mesh takes ten times the memory that painting does.
constexpr std::size_t most_facets_meshed = 4'000'000;

/// What a function for its FILL gave the rough copy, between the corners of that.
Colour tint_at(const Mesh& rough, Point place) {
  const int last = static_cast<int>(std::sqrt(rough.colours.size())) - 1;
  if (last < 1) return {1, 1, 1};
  const int column = std::clamp(static_cast<int>(place.x * last), 0, last - 1);
  const int row = std::clamp(static_cast<int>(place.y * last), 0, last - 1);
  const auto in_row = [&](int which) {
    const Colour* first = &rough.colours[which * (last + 1) + column];
    return mix(first[0], first[1], place.x * last - column);
  };
  return mix(in_row(row), in_row(row + 1), place.y * last - row);
}

class Mesher {
public:
  Mesher(const Prop& prop, const Space& space, const Lens& lens, const Subdivision& subdivision)
      : prop_(prop),
        lens_(lens),
        look_(prop, space, subdivision.seeing),
        anchor_(subdivision.anchor),
        shows_facets_(space.shows_facets) {}

  void add(const Patch& patch, bool is_water, Mesh& mesh) {
    const auto first = static_cast<std::uint32_t>(mesh.points.size());
    add_corners(patch, is_water, mesh);
    Colour* colours = &mesh.colours[first];
    for_each_young(patch.side, patch.growth.data(), [&](int at, int one, int other) {
      colours[at] = mix(mix(colours[one], colours[other], 0.5), colours[at], patch.growth[at]);
    });
    const std::uint32_t side = patch.side, stride = side + 1;
    for (std::uint32_t row = 0; row < side; ++row) {
      for (std::uint32_t column = 0, at = first + row * stride; column < side; ++column, ++at) {
        std::array corners{at, at + 1, at + stride, at + stride + 1};
        const auto is_dry = [&](std::uint32_t corner) {
          return patch.height[corner - first] >= look_.water;
        };
        if (is_water && std::ranges::all_of(corners, is_dry)) continue;
        if (shows_facets_)
          colour_apart(corners, patch.level, ((patch.row + row) ^ (patch.column + column)) & 1,
                       mesh);
        mesh.faces.push_back({corners[0], corners[3], corners[1]});
        mesh.faces.push_back({corners[0], corners[2], corners[3]});
      }
    }
    for (const auto& [start, step] :
         {std::pair(0U, 1U), {side * stride, 1}, {0, stride}, {side, stride}})
      close_seam(patch, first, start, step, mesh);
    for (std::uint32_t line = 0; line <= side && prop_.stroke.alpha > 0 && !is_water; ++line) {
      for (const auto& [start, step] : {std::pair(line * stride, 1U), {line, stride}}) {
        for (std::uint32_t at = 0; at <= side; ++at)
          mesh.lines.push_back(first + start + at * step);
        mesh.lines.push_back(Mesh::pen_up);
      }
    }
  }

private:
  void add_corners(const Patch& patch, bool is_water, Mesh& mesh) {
    const Sod sod{numbers_.data(), patch.x.size(), patch.side, is_water};
    lay_out(patch, sod);
    const float leaning = is_water ? -ripple : -1;
    const Triple size = prop_.land->size;
    for (std::size_t at = 0; at < patch.size(); ++at) {
      if (at % Spots::most == 0) {
        spots_.count = std::min(Spots::most, patch.size() - at);
        dress(look_, sod, at, lens_, spots_);
      }
      const auto channel = [&](std::size_t which) {
        const float root = std::sqrt(std::clamp(spots_.share[which][at % Spots::most], 0.0F, 1.0F));
        return static_cast<float>(bytes_[std::isnan(root) ? 0 : std::lround(root * Spots::steps)]) /
               255;
      };
      const Point place{patch.x[at] + anchor_.x + 0.5, patch.z[at] + anchor_.y + 0.5};
      const Colour tint =
          is_water ? Colour{1, 1, 1, prop_.land->water_colour.alpha} : tint_at(*prop_.mesh, place);
      mesh.points.push_back({patch.x[at],
                             is_water ? static_cast<float>(look_.water) : patch.height[at],
                             patch.z[at]});
      const Triple normal{patch.slope_x[at] * leaning, 1, patch.slope_z[at] * leaning};
      mesh.normals.push_back(narrowed(
          normal * (1 / norm({normal.x * size.y / size.x, 1, normal.z * size.y / size.z}))));
      mesh.colours.push_back(
          {channel(0) * tint.red, channel(1) * tint.green, channel(2) * tint.blue, tint.alpha});
      mesh.is_translucent = mesh.is_translucent || tint.alpha < 1;
      if (!prop_.nodes.empty() && !is_water)
        mesh.uvs.push_back({static_cast<float>(place.x), static_cast<float>(1 - place.y)});
    }
  }

  /// Each level has a hue, and its squares are light and dark in turn.
  static void colour_apart(std::array<std::uint32_t, 4>& corners, int level, std::uint32_t is_dark,
                           Mesh& mesh) {
    const Colour colour = from_hsl(level * 2.2, 0.7, is_dark != 0 ? 0.45 : 0.7);
    for (std::uint32_t& corner : corners) {
      mesh.points.push_back(mesh.points[corner]);
      mesh.normals.push_back(mesh.normals[corner]);
      if (!mesh.uvs.empty()) mesh.uvs.push_back(mesh.uvs[corner]);
      mesh.colours.push_back(colour);
      corner = static_cast<std::uint32_t>(mesh.points.size() - 1);
    }
  }

  /// A corner that lies on a coarser neighbour's edge is rounded off it, and a sliver fills the
  /// gap.
  static void close_seam(const Patch& patch, std::uint32_t first, std::uint32_t start,
                         std::uint32_t step, Mesh& mesh) {
    for (int span = 1; span < patch.side; span *= 2) {
      for (int index = span; index < patch.side; index += 2 * span) {
        const std::uint32_t at = start + index * step, away = span * step;
        if (patch.height[at] == (patch.height[at - away] + patch.height[at + away]) * 0.5F)
          mesh.faces.push_back({first + at - away, first + at, first + at + away});
      }
    }
  }

  const Prop& prop_;
  const Lens& lens_;
  GroundLook look_;
  Point anchor_;
  bool shows_facets_;
  const std::int32_t* bytes_ = bytes_of_roots().data();
  std::array<float, Sod::columns * std::tuple_size_v<Patch::Corners>> numbers_{};
  Spots spots_;
};

}  // namespace

LandMeshes::LandMeshes(const Prop& prop, const Space& space, const Camera& camera) {
  Subdivision subdivision = subdivision_for(prop, camera, most_facets_meshed);
  seeing = subdivision.seeing;
  const auto mesher = std::make_unique<Mesher>(prop, space, camera.lens, subdivision);
  subdivision.for_each([&](const Patch& patch) {
    if (patch.has_ground) mesher->add(patch, false, ground);
    if (patch.has_water) mesher->add(patch, true, water);
    return true;
  });
}

}  // namespace appl::render::space
