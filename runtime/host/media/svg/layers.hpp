#pragma once

#include "runtime/host/media/svg/document.hpp"

/// What a filter comes to, if it only blurs, moves, colours and stacks copies of its element. That
/// is how drawing programs write their blurs and shadows.
namespace appl::svg {

/// One such copy. Lengths are in the element's own units.
struct Layer {
  std::optional<Colour> tint{};  ///< Opaque. It replaces the element's colours.
  float opacity = 1;
  Point offset{};
  Point blur{};
  double spread = 0;
  bool is_flood = false;  ///< It is no copy, but its tint all over the filter's region.

  bool operator==(const Layer&) const = default;
};

/// From the back to the front.
using Layers = std::vector<Layer>;

/// `bounds` are those of the element that is filtered.
Layers through_filter(const Layers& source, const Element* filter, const Box& bounds,
                      Document& document);
/// Through one of CSS's functions, such as "blur(2px)".
Layers through_function(const Layers& source, std::string_view call, const Style& style,
                        Document& document);

}  // namespace appl::svg
