#include "tests/crossing/looks.hpp"

#include <array>
#include <cmath>

#include "runtime/frame/path.hpp"

namespace appl::test {
namespace {

constexpr int side = look_size.height;
constexpr double unit = side / 2.0;

int level(const Image& image, int column, int row, int channel) {
  const bool inside = column >= 0 && column < side && row >= 0 && row < side;
  return inside ? static_cast<int>(image.pixels[row * side + column] >> 8 * channel & 255) : 0;
}

Point centre_of(int column, int row) { return {(column + 0.5) / unit - 1, 1 - (row + 0.5) / unit}; }

template <typename Test>
int count_pixels(const Image& one, const Image& other, Test differs) {
  int count = 0;
  for (int at = 0; at < side * side; ++at) {
    if (one.pixels[at] == other.pixels[at]) continue;
    const auto in = [&](int channel) { return differs(at % side, at / side, channel); };
    if (in(0) || in(1) || in(2)) ++count;
  }
  return count;
}

}  // namespace

Image look_of(const Frame& frame, const DrawOptions& options) {
  Image image{look_size};
  draw(frame, image, options);
  return image;
}

Image moved(const Image& image, const Transform& transform) {
  Image result = image;
  const Transform back = inverse(transform);
  for (int at = 0; at < side * side; ++at) {
    const Point from = back(centre_of(at % side, at / side));
    const Point pixel{(from.x + 1) * unit - 0.5, (1 - from.y) * unit - 0.5};
    const int column = static_cast<int>(std::floor(pixel.x));
    const int row = static_cast<int>(std::floor(pixel.y));
    result.pixels[at] = 0xFF000000;
    for (int channel = 0; channel < 3; ++channel) {
      const auto along = [&](int line) {
        return std::lerp(1.0 * level(image, column, line, channel),
                         1.0 * level(image, column + 1, line, channel), pixel.x - column);
      };
      result.pixels[at] |= std::lround(std::lerp(along(row), along(row + 1), pixel.y - row))
                           << 8 * channel;
    }
  }
  return result;
}

Image alpha_of(Image image) {
  for (std::uint32_t& pixel : image.pixels) pixel = 0xFF000000 | (pixel >> 24) * 0x010101;
  return image;
}

int count_changed(const Image& one, const Image& other) {
  return count_pixels(one, other, [&](int column, int row, int channel) {
    return std::abs(level(one, column, row, channel) - level(other, column, row, channel)) > 2;
  });
}

int count_unlike(const Image& one, const Image& other) {
  const auto is_beyond = [](const Image& own, const Image& around, int column, int row,
                            int channel) {
    std::array<int, 9> near{};
    for (int at = 0; at < 9; ++at)
      near[at] = level(around, column + at % 3 - 1, row + at / 3 - 1, channel);
    const auto [least, most] = std::ranges::minmax(near);
    // An edge that moves a little changes its pixels a lot.
    const int leeway = 12 + (most - least) / 2 + (level(own, column, row, channel) > most ? 30 : 0);
    return level(own, column, row, channel) < least - leeway ||
           level(own, column, row, channel) > most + leeway;
  };
  return count_pixels(one, other, [&](int column, int row, int channel) {
    return is_beyond(one, other, column, row, channel) ||
           is_beyond(other, one, column, row, channel);
  });
}

std::vector<Point> ink_of(const Image& image) {
  const auto brightness = [&](int column, int row) {
    return std::max(
        {level(image, column, row, 0), level(image, column, row, 1), level(image, column, row, 2)});
  };
  std::vector<std::pair<int, int>> ink;
  for (int at = 0; at < side * side; ++at) {
    if (brightness(at % side, at / side) < 40) continue;
    int around = 0;
    for (int near = 0; near < 9; ++near)
      around += brightness(at % side + near % 3 - 1, at / side + near / 3 - 1);
    ink.emplace_back(-around, at);
  }
  std::ranges::sort(ink);
  std::vector<Point> places;
  for (const auto& [around, at] : ink) places.push_back(centre_of(at % side, at / side));
  return places;
}

}  // namespace appl::test
