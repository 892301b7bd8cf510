#pragma once

#include <cairo.h>

#include <functional>

#include "runtime/frame/surface.hpp"

namespace appl::render {

/// The complete renderer, and the reference for the fast paths. Transforms lead to pixels.
class CairoPainter {
public:
  explicit CairoPainter(const Surface& image);
  /// It takes over the surface.
  CairoPainter(cairo_surface_t* surface, CanvasSize size);
  ~CairoPainter();
  CairoPainter(const CairoPainter&) = delete;
  CairoPainter& operator=(const CairoPainter&) = delete;

  void paint(const Node& shape, const Transform& transform, float opacity);

  /// Blends a finished layer, by the opacity, clip and blend mode of the node that it shows.
  void lay(const Surface& layer, const Transform& onto, const Node& node,
           const Transform& transform);

  /// The same, for a surface that keeps outlines. The matte may be null.
  void paint_as_one(const Node& node, const Transform& transform,
                    const std::function<void()>& paint_inside,
                    const std::function<void()>& paint_matte);

  /// From now on, shapes are added to the pixels and not laid over them.
  void add_up();
  /// Must come before the pixels are touched directly.
  void hand_over_pixels();

private:
  void take_back_pixels();
  void finish_layer(const Node& node, const Transform& transform);
  [[nodiscard]] bool keeps_outlines() const;
  void paint_as_it_is(const Node& shape, const Transform& transform, float opacity);
  void trace(const Path& path, const Transform& transform);
  /// For a fill or a clip, however vast.
  void trace_inside(const Path& path, const Transform& transform);
  /// The pixels that `sample` is given are those of a box, whose corners are whole.
  void set_sampled_source(const Box& box, const std::function<void(const Surface&)>& sample);
  void set_source(const Paint& paint, const Node& shape, const Transform& transform, float opacity);

  void set_shaded_source(const Paint& paint, const Node& shape, const Transform& transform,
                         float opacity);
  void set_source(const Surface& pixels, const Transform& onto, bool sharp = false);
  void fill_with_image(const Node& shape, const Transform& transform, float opacity);
  void stroke(const Node& shape, const Transform& transform);

  cairo_surface_t* surface_;
  cairo_t* cairo_;
  CanvasSize size_;
  Box window_;
  bool handed_over_ = false;
};

}  // namespace appl::render
