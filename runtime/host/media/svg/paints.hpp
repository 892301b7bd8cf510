#pragma once

#include "runtime/host/media/svg/document.hpp"

namespace appl::svg {

/// The shape that a paint is for.
struct Painting {
  const Style& style;
  Box bounds;           ///< In its own units.
  Transform transform;  ///< From those to the artwork's.
  Document& document;
};

/// `property` is "fill" or "stroke".
Paint paint_of(const std::string& property, const Painting& shape);

/// From the unit square.
inline Transform onto(const Box& box) {
  return {box.size().x, 0, 0, box.size().y, box.low.x, box.low.y};
}

}  // namespace appl::svg
