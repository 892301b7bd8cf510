// The coarse shape of a terrain, by chance, from numbers or from an image.
#include <bit>

#include "runtime/frame/land.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/frame/stopping.hpp"
#include "stdlib/modules/space/terrain.hpp"

namespace appl::stdlib {
namespace {

/// Stretches each row to a length, by Catmull and Rom's cubics, and makes it a column.
std::vector<float> stretched_and_turned(std::span<const float> heights, std::size_t columns,
                                        std::size_t wanted) {
  const std::size_t rows = heights.size() / columns;
  std::vector<float> turned(rows * wanted);
  for (std::size_t row = 0; row < rows; ++row) {
    allow_stop();
    const std::span<const float> own = heights.subspan(row * columns, columns);
    for (std::size_t at = 0; at < wanted; ++at) {
      const double place =
          static_cast<double>(at * (columns - 1)) / static_cast<double>(wanted - 1);
      const std::size_t first = std::min(static_cast<std::size_t>(place), columns - 2);
      const double t = place - static_cast<double>(first);
      const double b = own[first], c = own[first + 1];
      const double a = first > 0 ? own[first - 1] : 2 * b - c;
      const double d = first + 2 < columns ? own[first + 2] : 2 * c - b;
      turned[at * rows + row] = static_cast<float>(
          b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))));
    }
  }
  return turned;
}

/// Perlin's noise: it has a slope by chance at each whole place.
double noise_at(std::uint32_t seed, int octave, Point place) {
  const Point corner{std::floor(place.x), std::floor(place.y)};
  const auto from = [&](int across, int down) {
    const int column = static_cast<int>(corner.x) + across, row = static_cast<int>(corner.y) + down;
    const Point slope{chance_at(seed, -2 * octave, column, row),
                      chance_at(seed, -2 * octave - 1, column, row)};
    return dot(slope, place - corner - Point{1.0 * across, 1.0 * down}) / (length(slope) + 0.01);
  };
  const auto eased = [](double t) { return t * t * t * (10 + t * (6 * t - 15)); };
  const double share = eased(place.x - corner.x);
  return std::lerp(std::lerp(from(0, 0), from(1, 0), share),
                   std::lerp(from(0, 1), from(1, 1), share), eased(place.y - corner.y));
}

}  // namespace

/// Noise that is folded at 0 has ridges. Finer ones grow chiefly on the coarser, as in Musgrave's
/// ridged multifractal.
std::shared_ptr<const Relief> relief_by_chance(std::uint32_t seed, double gain, int level) {
  const int side = (1 << level) + 1;
  const Transform next_octave{1.6, 1.2, -1.2, 1.6, 0.37, 0.61};
  Relief relief{level};
  for (int at = 0; at < side * side; ++at) {
    const auto [row, column] = std::div(at, side);
    Point place = Point{1.0 * column, 1.0 * row} * (1.7 / side) + Point{0.3, 0.4};
    double height = noise_at(seed, 1, place), weight = 0.6 + height, size = gain;
    for (int octave = 2; octave < level; ++octave, size *= 0.85 * gain) {
      place = next_octave(place);
      const double noise = noise_at(seed, octave, place);
      const double ridge = 1 - 1.6 * std::sqrt(noise * noise + 0.0004 * (1 << octave) / 4);
      height += size * weight * ridge * ridge;
      weight = std::clamp(1.5 * weight * ridge, 0.25, 1.0);
    }
    relief.heights.push_back(static_cast<float>(height));
  }
  const auto [low, high] = std::ranges::minmax(relief.heights);
  for (float& height : relief.heights) height -= (low + high) / 2;
  return finished_relief(std::move(relief));
}

std::shared_ptr<const Relief> relief_through(std::span<const float> heights, std::size_t columns) {
  const std::size_t rows = heights.size() / columns;
  // Where the numbers fall between its points, it has more of them, so as to pass close by.
  const int more = std::has_single_bit(rows - 1) && std::has_single_bit(columns - 1) ? 0 : 2;
  const int level =
      std::min(static_cast<int>(std::bit_width(std::max(rows, columns) - 2)) + more, finest_relief);
  const std::size_t wanted = (std::size_t{1} << level) + 1;
  return finished_relief(
      {level, stretched_and_turned(stretched_and_turned(heights, columns, wanted), rows, wanted)});
}

std::shared_ptr<const Relief> relief_of(const Bitmap& image) {
  const auto [width, height] = image.size;
  if (image.half && std::max(width, height) >= 2 << finest_relief && std::min(width, height) >= 4)
    return relief_of(*image.half);
  if (std::min(width, height) < 2)
    vm::fail("an image for a terrain needs two pixels or more each way");
  std::vector<float> heights;
  for (const std::uint32_t pixel : image.pixels)
    heights.push_back(
        static_cast<float>((pixel >> 16 & 255) + (pixel >> 8 & 255) + (pixel & 255)) / 765 - 0.5F);
  return relief_through(heights, width);
}

}  // namespace appl::stdlib
