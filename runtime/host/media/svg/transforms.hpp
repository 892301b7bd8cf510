#pragma once

#include "runtime/host/media/svg/document.hpp"

namespace appl::svg {

/// Whether its transform-origin is measured in the element's own box, and not the viewport.
bool turns_about_own_box(const Style& style);

/// All that a style says of transforms, about its origin in a box, or else in the viewport.
Transform transform_in(const Style& style, const std::optional<Box>& box = std::nullopt);

}  // namespace appl::svg
