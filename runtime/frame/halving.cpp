#include "runtime/frame/halving.hpp"

#include <array>
#include <bit>

namespace appl {

std::shared_ptr<const Bitmap> halved(const Bitmap& image) {
  using Channels = std::array<std::uint8_t, 4>;
  const auto [width, height] = image.size;
  if (width == 1 && height == 1) return nullptr;
  Bitmap half{{(width + 1) / 2, (height + 1) / 2}};
  half.pixels.resize(static_cast<std::size_t>(half.size.width) * half.size.height);
  auto pixel = half.pixels.begin();
  for (std::int64_t y = 0; y < height; y += 2) {
    for (std::int64_t x = 0; x < width; x += 2) {
      std::array<int, 4> sums{2, 2, 2, 2};
      for (const std::int64_t row : {y, std::min<std::int64_t>(y + 1, height - 1)}) {
        for (const std::int64_t column : {x, std::min<std::int64_t>(x + 1, width - 1)})
          std::ranges::transform(sums, std::bit_cast<Channels>(image.pixels[row * width + column]),
                                 sums.begin(), std::plus());
      }
      *pixel++ = static_cast<std::uint32_t>(sums[3] / 4) << 24 | sums[2] / 4 << 16 |
                 sums[1] / 4 << 8 | sums[0] / 4;
    }
  }
  half.half = halved(half);
  return std::make_shared<const Bitmap>(std::move(half));
}

}  // namespace appl
