#pragma once

#include <optional>

#include "runtime/frame/trees.hpp"
#include "runtime/render/batch.hpp"
#include "runtime/render/cairo_painter.hpp"
#include "runtime/render/space/studio.hpp"

namespace appl::render {

/// Whether a group only moves its members, and need not be drawn as one.
inline bool is_plain_group(const Node& node) {
  return node.is_group && node.opacity >= 1 && !node.path && !node.effects;
}

/// What drawing keeps from one shape, and one frame, to the next.
struct Workshop {
  OutlineCache cache;
  Batch batch;
  Outlines placed, dashed, stroked;
  std::vector<std::vector<std::uint32_t>> spare_layers;
  std::shared_ptr<const Path> unit_circle;
  space::Store store;
  std::vector<std::unique_ptr<space::Studio>> spare_studios;  ///< A space may hold another.
};

/// Gives each shape to a fast path, or to Cairo. Transforms lead to the surface's pixels.
class Drawing {
public:
  Drawing(const Surface& surface, Workshop& workshop, bool cairo_only);

  /// For a surface that is only part of a frame.
  void be_part_of(CanvasSize frame) { frame_area_ = 1.0 * frame.width * frame.height; }
  /// Comes first, if at all.
  void clear(std::uint32_t colour) { workshop_.batch.add_background(colour); }
  void draw_all(std::span<const Node> nodes, const Transform& outer);
  void draw(Tree tree, const Transform& transform);
  /// The pixels are not finished, and must not be touched, until this has been called.
  void flush();
  /// Roughly what the drawing so far costs, as a number of pixels to copy.
  [[nodiscard]] double effort() const { return effort_; }

private:
  Box extent_of(Tree tree, const Transform& transform);
  void draw_as_one(Tree tree, const Transform& transform, const Box& extent);
  void draw_inside(Tree tree, const Transform& transform);
  class Layer;
  template <typename Draw>
  void draw_on(const Layer& layer, Draw draw);
  /// For a layer whose pixels are the surface's own, and that nothing clips.
  void lay_aligned(const Layer& layer, float opacity, Blend blend);
  void paint(const Node& shape, const Transform& transform, float opacity, const Box& extent);
  void paint_space(const Space& space, const Transform& transform, float opacity,
                   const Box& extent);
  /// The placed outlines, or their dashes, for a round pen; the region that any other covers; or
  /// null.
  const Outlines* trace_pen(const Node& shape, double scale);
  /// These are false if Cairo must do it.
  bool lay_as_ink(const Surface& layer, const Transform& onto, const Node& node,
                  const Transform& transform);
  bool paint_fast(const Node& shape, const Transform& transform, float opacity);
  void place_outlines(const Node& shape, const Transform& transform);
  CairoPainter& cairo();

  Surface surface_;
  Workshop& workshop_;
  bool fast_;
  Box window_;
  double frame_area_;
  std::optional<CairoPainter> cairo_;
  double effort_ = 0;
};

}  // namespace appl::render
