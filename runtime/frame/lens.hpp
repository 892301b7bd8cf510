#pragma once

#include "runtime/frame/triples.hpp"

namespace appl {

/// How a view makes three dimensions flat. What is *seen* is measured from the eye, along the
/// view's own axes, so all that shows has a z below 0.
struct Lens {
  explicit Lens(const View& view);

  /// What x and y are divided by. In full perspective it is the distance in front of the eye.
  [[nodiscard]] double divisor(double z) const { return distance - perspective * (z + distance); }
  /// It is 0 at the target, rises toward the eye, and changes evenly across a plane's image.
  [[nodiscard]] double nearness(double z) const { return (z + distance) / divisor(z); }
  /// The length on the screen of one unit there.
  [[nodiscard]] double enlargement(double z) const { return focal / divisor(z); }
  [[nodiscard]] bool can_see(Triple seen) const { return seen.z <= nearest; }
  [[nodiscard]] Point project(Triple seen) const {
    return matrix(Point{seen.x, seen.y} * enlargement(seen.z));
  }
  /// From what is seen to an x and y that, divided by the z, are what `project` gives.
  [[nodiscard]] Placing projecting() const;
  /// As `project`, for any place. What is behind the eye is taken to be just in front of it.
  [[nodiscard]] Point image_of(Triple place) const;
  /// From a prop's own coordinates to those that are seen.
  [[nodiscard]] Placing seeing(const Prop& prop) const;
  /// Whether a mesh is one-sided, and this face of it has its back to the eye.
  [[nodiscard]] bool is_turned_away(const Mesh& mesh, const Mesh::Face& face,
                                    const Placing& placing) const;
  /// A box on the screen that holds all that the prop draws.
  [[nodiscard]] Box reach_of(const Prop& prop) const;

  Placing to_seen;
  double distance;  ///< From the eye to the target.
  double focal;
  double perspective;
  double nearest;  ///< The z at which things are cut off.
  Transform matrix;
};

/// Of a prop, in its own coordinates.
Extent own_extent(const Prop& prop);

/// The nearest picture of a space that is at a place in its view, or else within reach; 0 if none.
std::uint64_t picture_at(const Space& space, Point place, double reach);

/// For each prop of the second space, the same one in the first; or itself, if it is new.
std::vector<const Prop*> earlier_props(const Space& before, const Space& now);

/// Part of the way from one to the other, if they have the same props; for motion blur.
Space part_way(const Space& from, const Space& to, double t);

}  // namespace appl
