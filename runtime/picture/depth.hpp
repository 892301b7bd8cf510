#pragma once

#include "runtime/picture/scene.hpp"

/// Where pictures are in three dimensions. placement.hpp has the same for flat ones.
namespace appl::vm {

/// The nearest space that it is measured from, not counting itself; or null.
Picture* space_round(const Scene& scene, const Picture& picture);
/// Whether it, or anything in it but another space, leaves the picture's own plane.
bool has_depth(Scene& scene, Picture& picture);

/// Whether it is in a space, and it or anything in it is turned out of the frame's plane.
bool is_tilted(Scene& scene, Picture& picture, const Picture& frame);
/// Whether it is in a space, or is a collection whose first picture is.
bool is_in_space(const Scene& scene, Picture& picture);

/// From its own coordinates to its origin's.
Placing placing_of(const Picture& picture);
Placing placing_in(const Picture& picture, const Picture& frame);
/// With its ANGLE.
Orientation orientation_of(const Picture& picture);
/// Its ANGLE stays.
void set_orientation(Picture& picture, Orientation turn);
/// It keeps its ANGLE and SCALE, and the rest is made to suit. No placement slants its z axis.
void set_placing(Picture& picture, const Placing& placing);
/// Gives `to` the placement and stance that `from` has in a frame.
void place_as(Picture& to, const Picture& from, const Picture& frame);

/// Of the shapes that it is or holds, in the coordinates of a frame.
void for_each_corner(Scene& scene, Picture& picture, const Picture& frame,
                     const std::function<void(Triple)>& visit);
Extent extent_in(Scene& scene, Picture& picture, const Picture& frame);
/// As `place_in`. If the frame is outside the picture's space, it is where that shows it.
Triple triple_in(Scene& scene, Picture& picture, const Picture& frame);
/// The space through which a frame sees a picture, or null if it sees it directly.
Picture* space_between(Scene& scene, Picture& picture, const Picture& frame);

/// Its X, Y and Z. The Z of a collection is the middle of its members'.
Triple triple_of(Scene& scene, Picture& picture);
void set_z(Scene& scene, Picture& picture, double z);
/// Changes a picture, or the members of a collection, in the coordinates that its X and Y are in.
void apply_in_place(Scene& scene, Picture& picture, const Placing& change);

}  // namespace appl::vm
