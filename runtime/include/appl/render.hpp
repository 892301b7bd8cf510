#pragma once

#include <appl/frame.hpp>
#include <span>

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

/// Draws on top of what the image holds. The transform leads from the nodes' units to its pixels.
void draw_over(std::span<const Node> nodes, const Transform& transform, Image& image);

}  // namespace appl
