#pragma once

#include <functional>

#include "runtime/picture/scene.hpp"

/// The outlines of pictures.
namespace appl::vm {

/// In the picture's own coordinates. Its members, and an arrow's head, are not part of it.
std::shared_ptr<const Path> outline_of(Scene& scene, Picture& picture);

/// From those coordinates, shifted by its anchor, to the frame's.
Placement outline_placement(Scene& scene, Picture& picture, const Picture& frame);

/// From the coordinates that a picture's X and Y are in to those of one that links to it.
Placement link_placement(Scene& scene, Picture& linked);

/// Each picture with ink of its own that this one is, holds or links to, with the transform of its
/// outline.
void for_each_shape(Scene& scene, Picture& picture, const Picture& frame,
                    const std::function<void(Picture&, const Transform&)>& visit);
/// The same, without the stand-ins of those that are there.
void for_each_finest_shape(Scene& scene, Picture& picture, const Picture& frame,
                           const std::function<void(Picture&, const Transform&)>& visit);

/// The outlines of all those, in the frame's coordinates.
Path outlines_in(Scene& scene, Picture& picture, const Picture& frame);

Point anchor_in(const Anchoring& anchoring, const Box& bounds);

/// Measuring one picture may need the place of another, which may need the first. While one of
/// these lives, that is noticed.
class Measuring {
public:
  explicit Measuring(Scene& scene);
  ~Measuring() { --depth_; }
  Measuring(const Measuring&) = delete;
  Measuring& operator=(const Measuring&) = delete;

private:
  int& depth_;
};

inline std::span<Picture*> shown_links(Picture& picture) {
  return picture.content().shows_links() ? picture.content().links() : std::span<Picture*>();
}

}  // namespace appl::vm
