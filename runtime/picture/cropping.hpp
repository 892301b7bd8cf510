#pragma once

#include "runtime/picture/scene.hpp"

namespace appl::vm {

/// The bounds of a picture's shapes, in the frame's coordinates and then through `outer`. What is
/// cut off by the clip of a cropped picture, such as a part of an SVG, is left out.
Box cropped_bounds(Scene& scene, Picture& picture, const Picture& frame,
                   const Transform& outer = {});

}  // namespace appl::vm
