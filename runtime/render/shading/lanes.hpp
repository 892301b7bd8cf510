#pragma once

#include <appl/shader.hpp>

/// Running a shader for a tile of places at once. Each place is a lane.
namespace appl::render {

constexpr int tile_width = 16;
constexpr int tile_height = 4;
constexpr std::size_t lane_count = std::size_t{tile_width} * tile_height;

/// A shader's texture, with the image that stands for what is being filtered.
struct ReadyTexture {
  const Bitmap* image;
  Transform onto;
  bool sharp;
};

/// The registers of one shader, on one thread.
class Lanes {
public:
  /// A constant fills only one vector, of the widest kind, which is read again and again.
  static constexpr std::size_t narrow = 8;

  struct Operand {
    const double* first;
    std::size_t wrap;
    [[nodiscard]] const double* at(std::size_t lane) const { return first + (lane & wrap); }
  };

  Lanes(const Shader& own_shader, std::vector<ReadyTexture> own_textures);

  [[nodiscard]] double* wide(Shader::Register index) const {
    return wide_ + lane_count * (index < 2 ? index : index - shader.constants.size());
  }
  [[nodiscard]] Operand read(Shader::Register index) const {
    if (index < 2 || index >= shader.first_worked_out()) return {wide(index), lane_count - 1};
    return {constants_ + narrow * (index - 2), narrow - 1};
  }

  const Shader& shader;
  const std::vector<ReadyTexture> textures;
  /// The blocks that some lanes have yet to go through, the last first, each with a bit for a lane.
  std::vector<std::pair<std::uint32_t, std::uint64_t>> waiting;

private:
  std::vector<double> store_;
  double* wide_;
  double* constants_;
};

/// A colour for each lane, as the four channels of a deep bitmap.
using TileColours = std::array<std::uint16_t, 4 * lane_count>;

/// `corner` is the tile's first pixel, and `inward` leads from pixels to places.
void run_tile(Lanes& lanes, Point corner, const Transform& inward, Colour tint,
              TileColours& colours);

}  // namespace appl::render
