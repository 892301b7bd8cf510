#pragma once

#include "runtime/host/media/svg/document.hpp"

namespace appl::svg {

/// Nothing if the element is no shape. The path is empty if the shape is.
std::optional<Path> outline_of(const Element* element, const Style& style, Document& document);

/// A shape's fill, stroke and pen. The transform leads from its units to the artwork's.
Node look_of(const Element* element, const Path& outline, const Style& style,
             const Transform& transform, Document& document);

}  // namespace appl::svg
