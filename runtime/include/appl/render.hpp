#pragma once

#include <appl/frame.hpp>

namespace appl {

/// Rows from the top, of premultiplied 0xAARRGGBB.
struct Image {
  CanvasSize size{};
  std::vector<std::uint32_t> pixels{};
};

struct DrawOptions {
  bool cairo_only = false;   ///< Uses the reference renderer for everything.
  bool transparent = false;  ///< Leaves out the background.
};

/// Draws at the image's size, which need not be the frame's. Safe on any thread.
void draw(const Frame& frame, Image& image, const DrawOptions& options = {});

}  // namespace appl
