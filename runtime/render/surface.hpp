#pragma once

#include <appl/frame.hpp>

namespace appl::render {

/// Premultiplied 0xAARRGGBB pixels that someone else owns.
struct Surface {
  std::uint32_t* pixels;
  CanvasSize size;
  std::ptrdiff_t stride;  ///< In pixels.

  [[nodiscard]] std::uint32_t* row(int y) const { return pixels + y * stride; }
};

}  // namespace appl::render
