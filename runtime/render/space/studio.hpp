#pragma once

#include "runtime/render/space/veils.hpp"

namespace appl::render::space {

/// Draws spaces, a strip at a time so that the samples stay in the processor's cache. It keeps its
/// memory from one to the next.
class Studio {
public:
  /// Over what the pixels hold, within a box of them.
  void draw(const Space& space, const Transform& to_pixels, float opacity, const Pixels& pixels,
            const Box& box, Store& store, const DrawFlat& draw_flat);

private:
  void draw_strip(const Cast::Bin& bin, Range rows);
  void shade_row(int row);
  void shade_edge(int column, int row);
  void finish_row(int row);

  Cast cast_;
  Strip strip_;
  Veils veils_;
  std::vector<Pigment>
      pigments_;  ///< For each sample of a row, but set only for the first of those that share one.
  std::vector<std::uint32_t> means_;  ///< Of the samples of each pixel of a row.
  std::vector<std::uint32_t>
      firsts_;  ///< A byte for each sample: that one, or `samples` if it is clear.

  const Camera* camera_ = nullptr;
  Shader* shader_ = nullptr;
  const DrawFlat* draw_flat_ = nullptr;
  Pixels pixels_;
  std::uint32_t share_ = 0;  ///< The opacity, of 256.
};

}  // namespace appl::render::space
