#pragma once

#include <cairo.h>

#include "runtime/render/surface.hpp"

namespace appl::render {

/// The complete renderer, and the reference for the fast paths. Transforms lead to pixels.
class CairoPainter {
public:
  explicit CairoPainter(const Surface& image);
  ~CairoPainter();
  CairoPainter(const CairoPainter&) = delete;
  CairoPainter& operator=(const CairoPainter&) = delete;

  void paint(const Node& shape, const Transform& transform, float opacity);

  /// What is painted until `end_layer` is blended as one. It must lie within `extent`.
  void begin_layer(const Box& extent, const Path* clip, const Transform& transform);
  void end_layer(float opacity);

  /// Must come before the pixels are touched directly.
  void hand_over_pixels();

private:
  void take_back_pixels();
  void trace(const Path& path, const Transform& transform);
  void set_source(const Paint& paint, const Node& shape, const Transform& transform, float opacity);

  cairo_surface_t* surface_;
  cairo_t* cairo_;
  bool handed_over_ = false;
  std::vector<std::pair<const Path*, Transform>> clips_;  ///< One for each open layer.
};

}  // namespace appl::render
