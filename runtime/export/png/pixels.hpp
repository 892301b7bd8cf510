#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace appl::output {

using Bytes = std::vector<std::uint8_t>;

/// A pixel's colour as it was before it was multiplied by its alpha.
inline std::uint32_t unpremultiplied(std::uint32_t pixel) {
  const std::uint32_t alpha = pixel >> 24;
  if (alpha == 0 || alpha == 255) return pixel;
  const auto channel = [&](int shift) {
    return std::min(255U, ((pixel >> shift & 255U) * 255 + alpha / 2) / alpha) << shift;
  };
  return alpha << 24 | channel(16) | channel(8) | channel(0);
}

}  // namespace appl::output
