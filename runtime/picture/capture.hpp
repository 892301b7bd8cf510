#pragma once

#include "runtime/picture/scene.hpp"

namespace appl::vm {

/// The visible pictures that the screen, or a group, draws itself: each once, from back to front.
std::vector<Picture*> drawn_by(Scene& scene, Picture& holder);

/// The screen, or the overlay, as a display list.
std::vector<Node> capture(Scene& scene, Picture& screen);

}  // namespace appl::vm
