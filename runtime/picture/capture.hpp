#pragma once

#include "runtime/picture/scene.hpp"

namespace appl::vm {

/// The visible pictures that the screen, or a group, draws itself: each once, from back to front.
std::vector<Picture*> drawn_by(Scene& scene, Picture& holder);

/// From SYSTEMORIGIN's coordinates, at a depth, to the canvas's. Nothing if the camera has passed
/// it.
std::optional<Transform> camera_view(const Scene& scene, double depth);

/// The screen, through the camera, or the overlay, as a display list.
std::vector<Node> capture(Scene& scene, Picture& screen);

}  // namespace appl::vm
