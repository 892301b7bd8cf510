#pragma once

#include "runtime/picture/scene.hpp"

namespace appl::vm {

/// The visible points and shapes of the overlay and the screen, from front to back.
std::vector<Picture*> visible_shapes(Scene& scene);

/// The first of these that is under a place on the screen, else the nearest within a fingertip of
/// it, else null.
Picture* pick(Scene& scene, const std::vector<Picture*>& shapes, Point place);

}  // namespace appl::vm
