#pragma once

#include <unordered_map>

#include "runtime/picture/scene.hpp"

namespace appl::vm {

/// For what is too large, or too costly, to measure.
constexpr Ball boundless{{}, Box::far};

/// The size of its group, in pixels, above which a member gives way to others.
inline double gives_way_at(const Picture& member) {
  const Finish* finish = member.style.finish.get();
  return finish && finish->stand_in > 0 ? finish->stand_in : Box::far;
}

/// The least of those.
inline double plainest_stand_in(std::span<Picture* const> members) {
  double least = Box::far;
  for (const Picture* member : members) least = std::min(least, gives_way_at(*member));
  return least;
}

/// Finds balls that hold all that pictures draw, with as little work as it can. No picture may
/// change while it lives.
class Sizer {
public:
  explicit Sizer(Scene& scene) : scene_(scene) {}

  /// In the coordinates of a frame. It may give up, with `boundless`, once the radius is `enough`.
  Ball ball_of(Picture& picture, const Picture& frame, double enough = Box::far);
  /// In a group's own coordinates. If it has stand-ins, only the plainest count.
  Ball ball_inside(Picture& group, double enough = Box::far);

private:
  Ball ball_of_link(Picture& linked);

  Scene& scene_;
  std::unordered_map<const Picture*, Ball> linked_;  ///< Instances may show each many times.
  std::vector<Picture*> pending_;                    ///< The members of the groups that it is in.
  int depth_ = 0;
};

/// For contents.
Ball ball_round(std::span<const Point> points, double enough);

}  // namespace appl::vm
