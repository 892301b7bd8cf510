#pragma once

#include "runtime/picture/scene.hpp"

/// Where pictures are, and moving them. A `frame` is a picture whose own coordinates are meant.
namespace appl::vm {

/// From the picture's own coordinates to the frame's.
Placement placement_in(const Picture& picture, const Picture& frame);

bool is_measured_from(const Picture& picture, const Picture& origin);

/// Changes the origin, and moves nothing.
void measure(Picture& picture, Picture& origin);

/// The frame that its X and Y are in: its origin, or the screen's if it has no place of its own.
Picture& coordinates_of(const Scene& scene, const Picture& picture);

/// Of its outline, without the thickness of its stroke.
Box bounds_in(Scene& scene, Picture& picture, const Picture& frame);

/// The point that its X and Y give.
Point place_in(Scene& scene, Picture& picture, const Picture& frame);

/// These work in `coordinates_of` the picture.
/// What moves when a collection does: its members, but for those measured from another.
std::vector<Picture*> leaders_among(Scene& scene, Picture& picture);
/// Whether it, or anything that it is measured from, has a stance.
bool is_raised(const Picture& picture);

Point position_of(Scene& scene, Picture& picture);
void move_to(Scene& scene, Picture& picture, Point destination);
void turn_about(Scene& scene, Picture& picture, double angle, Point pivot);
void set_angle(Scene& scene, Picture& picture, double angle);
void set_scale(Scene& scene, Picture& picture, double scale);
void set_matrix(Scene& scene, Picture& picture, const Transform& matrix);

}  // namespace appl::vm
