#include "runtime/render/shading/shading.hpp"

#include <deque>

#include "runtime/frame/deep.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/frame/stopping.hpp"
#include "runtime/render/shading/lanes.hpp"
#include "runtime/render/shading/preparing.hpp"

namespace appl::render {
namespace {

/// Calls `put` with each run of colours along a row: its place, its channels and its length.
template <typename Put>
void for_each_run(CanvasSize size, const Shader& shader, const Transform& inward, Colour tint,
                  const Unfiltered& unfiltered, Put put) {
  std::deque<Bitmap> prepared;
  std::vector<ReadyTexture> textures;
  for (const Shader::Texture& texture : shader.textures)
    textures.push_back(made_ready(texture, unfiltered, prepared));
  Lanes lanes(shader, std::move(textures));
  alignas(64) TileColours colours;
  for (int top = 0; top < size.height; top += tile_height) {
    allow_stop();
    for (int left = 0; left < size.width; left += tile_width) {
      run_tile(lanes, {1.0 * left, 1.0 * top}, inward, tint, colours);
      for (int row = 0; row < std::min(tile_height, size.height - top); ++row)
        put(left, top + row, &colours[std::size_t{4} * tile_width * row],
            std::min(tile_width, size.width - left));
    }
  }
}

}  // namespace

void shade(const Surface& surface, const Shader& shader, const Transform& inward, Colour tint,
           const Unfiltered& unfiltered) {
  for_each_run(surface.size, shader, inward, tint, unfiltered,
               [&](int x, int y, const std::uint16_t* channels, int count) {
                 narrow_channels(channels, reinterpret_cast<std::uint8_t*>(surface.row(y) + x),
                                 std::size_t{4} * count);
               });
}

void filter(const Surface& surface, const Shader& shader, const Transform& inward) {
  if (shader.before) filter(surface, *shader.before, inward);
  Bitmap given{surface.size};
  for (int y = 0; y < surface.size.height; ++y)
    given.pixels.insert(given.pixels.end(), surface.row(y), surface.row(y) + surface.size.width);
  shade(surface, shader, inward, {1, 1, 1, 1}, {&given, inverse(inward)});
}

void filter(Bitmap& deep, const Shader& shader, const Transform& inward) {
  if (shader.before) filter(deep, *shader.before, inward);
  Bitmap result = clear_deep(deep.size);
  for_each_run(deep.size, shader, inward, {1, 1, 1, 1}, {&deep, inverse(inward)},
               [&](int x, int y, const std::uint16_t* channels, int count) {
                 std::copy_n(channels, 4 * count,
                             &result.deep[4 * (static_cast<std::size_t>(y) * deep.size.width + x)]);
               });
  deep = std::move(result);
}

}  // namespace appl::render
