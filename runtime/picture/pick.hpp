#pragma once

#include "runtime/picture/scene.hpp"

namespace appl::vm {

/// The frontmost visible point or shape under a place on the screen, else the nearest within a
/// fingertip of it, else null.
Picture* pick(Scene& scene, Point place);

}  // namespace appl::vm
