#include "stdlib/modules/figures/turns.hpp"

#include <Eigen/Geometry>
#include <numbers>

#include "runtime/frame/stopping.hpp"

namespace appl::stdlib::motion {
namespace {

using std::numbers::pi;
using Order = std::array<int, 3>;

Eigen::Quaterniond about(int axis, double angle) {
  return Eigen::Quaterniond(Eigen::AngleAxisd(angle, Eigen::Vector3d::Unit(axis)));
}

Eigen::Quaterniond turn_of(const Vector3& angles, const Order& order) {
  return about(order[0], angles[order[0]]) * about(order[1], angles[order[1]]) *
         about(order[2], angles[order[2]]);
}

/// Whole turns can be added to any angle, and there is a second set of angles over the pole.
Vector3 nearest_alike(const Vector3& angles, const Order& order, const Vector3& last) {
  std::pair<double, Vector3> best{INFINITY, angles};
  for (const bool over_pole : {false, true}) {
    std::pair<double, Vector3> each{};
    for (const int axis : order) {
      const double angle = !over_pole         ? angles[axis]
                           : axis == order[1] ? pi - angles[axis]
                                              : pi + angles[axis];
      each.second[axis] = angle + 2 * pi * std::round((last[axis] - angle) / (2 * pi));
      each.first += std::abs(each.second[axis] - last[axis]);
    }
    if (each.first < best.first) best = each;
  }
  return best.second;
}

Vector3 angles_of(const Eigen::Quaterniond& turn, const Order& order, const Vector3& last) {
  const auto [outer, middle, inner] = order;
  const double sign = (outer + 1) % 3 == middle ? 1 : -1;
  const Eigen::Matrix3d whole = turn.matrix();
  const double cosine = std::hypot(whole(middle, inner), whole(inner, inner));
  Vector3 angles{};
  // At the pole the outer and inner axes are one, and the outer may stay as it was.
  angles[outer] =
      cosine < 1e-7 ? last[outer] : std::atan2(-sign * whole(middle, inner), whole(inner, inner));
  angles[middle] = std::atan2(sign * whole(outer, inner), cosine);
  const Eigen::Quaterniond rest = turn_of(angles, order).inverse() * turn;
  angles[inner] = 2 * std::atan2(rest.vec()[inner], rest.w());
  return angles;
}

}  // namespace

std::vector<Vector3> resampled_turns(const std::vector<Vector3>& frames, const Order& order,
                                     double step, std::size_t count) {
  std::vector<Vector3> turns;
  Vector3 last = frames[0];
  std::size_t passed = 0;
  while (turns.size() < count) {
    allow_stop();
    const double moment =
        std::min(static_cast<double>(turns.size()) * step, static_cast<double>(frames.size() - 1));
    // The frames that are skipped say which way round a fast joint has gone.
    for (; static_cast<double>(passed + 1) <= moment + 1e-9; ++passed)
      last = nearest_alike(frames[passed + 1], order, last);
    if (const double share = moment - static_cast<double>(passed); share > 1e-9) {
      const Eigen::Quaterniond between =
          turn_of(frames[passed], order).slerp(share, turn_of(frames[passed + 1], order));
      last = nearest_alike(angles_of(between, order, last), order, last);
    }
    turns.push_back(last);
  }
  return turns;
}

}  // namespace appl::stdlib::motion
