#pragma once

#include "runtime/export/encoder.hpp"

namespace appl::output {

/// 4:2:0 keeps one colour for each 2x2 pixels, so both sides must be even.
inline CanvasSize padded(CanvasSize size) {
  return {size.width + size.width % 2, size.height + size.height % 2};
}

/// Planar 4:2:0, in BT.709. Padding repeats the last row and column.
void to_yuv(const Image& image, Bytes& bytes);
/// Not premultiplied.
void to_rgba(const Image& image, Bytes& bytes);

}  // namespace appl::output
