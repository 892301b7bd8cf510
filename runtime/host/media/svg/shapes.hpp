#pragma once

#include "runtime/host/media/svg/paints.hpp"

namespace appl::svg {

/// Nothing if the element is no shape. The path is empty if the shape is.
std::optional<Path> outline_of(const Element* element, const Style& style, Document& document);

/// A shape's fill, stroke and pen. `of_pen` leads from the stroke's units to the artwork's.
Node look_of(const Element* element, const Path& outline, const Painting& painting,
             const Transform& of_pen);

}  // namespace appl::svg
