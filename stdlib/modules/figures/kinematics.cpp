#include "stdlib/modules/figures/kinematics.hpp"

#include <Eigen/Geometry>
#include <algorithm>

namespace appl::stdlib::motion {
namespace {

using Eigen::Vector3d;

Vector3d vector_of(const Vector3& triple) { return {triple[0], triple[1], triple[2]}; }
Vector3 triple_of(const Vector3d& vector) { return {vector.x(), vector.y(), vector.z()}; }

double allowed(const Bone& bone, int axis, double angle) {
  return std::clamp(angle, bone.least[axis], bone.greatest[axis]);
}

struct Placed {
  Vector3d start = Vector3d::Zero();
  Vector3d tip = Vector3d::Zero();
  Eigen::Matrix3d turn = Eigen::Matrix3d::Identity();
  std::array<Vector3d, 3> axes{start, start, start};  ///< What each of its angles turns it about.
};

Placed placed_on(const Placed& parent, const Bone& bone) {
  Placed own = parent;
  own.start += parent.turn * vector_of(bone.offset);
  for (const int axis : bone.order) {
    own.axes[axis] = own.turn.col(axis);
    own.turn *=
        Eigen::AngleAxisd(allowed(bone, axis, bone.angles[axis]), Vector3d::Unit(axis)).matrix();
  }
  own.tip = own.start + own.turn * vector_of(bone.tip);
  return own;
}

/// The bones from the root to the one that reaches.
class Limb {
public:
  Limb(std::vector<Bone> bones, int count, const Vector3& goal, bool flat)
      : bones_(std::move(bones)), goal_(vector_of(goal)), counts_(1, 1, flat ? 0 : 1) {
    for (std::size_t at = bones_.size(); at > 0 && count > 0; --at, --count) {
      for (int axis = flat ? 2 : 0; axis < 3; ++axis) freedoms_.emplace_back(at - 1, axis);
    }
    turn_by([](std::size_t /*index*/) { return 0; });
  }

  [[nodiscard]] const std::vector<Bone>& bones() const { return bones_; }
  [[nodiscard]] double miss() const { return gap().norm(); }

  void bend(double angle) {
    turn_by([&](std::size_t /*index*/) { return angle; });
  }

  void solve() {
    approach();
    // Least squares slows to a crawl as a limb straightens toward what it cannot reach.
    for (int sweep = 0; sweep < 100 && miss() > near; ++sweep) {
      for (std::size_t index = 0; index < freedoms_.size(); ++index) aim(index);
    }
  }

  static constexpr double near = 1e-11;

private:
  [[nodiscard]] Vector3d gap() const { return (goal_ - placed_.back().tip).cwiseProduct(counts_); }

  /// How the tip moves as one angle grows.
  [[nodiscard]] Vector3d swing(std::size_t index) const {
    const auto [bone, axis] = freedoms_[index];
    const Placed& placed = placed_[bone];
    return placed.axes[axis].cross(placed_.back().tip - placed.start).cwiseProduct(counts_);
  }

  template <typename Change>
  void turn_by(Change change) {
    for (std::size_t index = 0; index < freedoms_.size(); ++index) {
      const auto [at, axis] = freedoms_[index];
      Bone& bone = bones_[at];
      bone.angles[axis] =
          allowed(bone, axis, allowed(bone, axis, bone.angles[axis]) + change(index));
    }
    placed_.clear();
    for (const Bone& bone : bones_)
      placed_.push_back(placed_on(placed_.empty() ? Placed{} : placed_.back(), bone));
  }

  /// Damped least squares, which shares the work among the joints.
  void approach() {
    constexpr double longest_step = 0.3;
    double damping = 0.1;
    for (int tries = 0; tries < 100 && miss() > near && damping < 1e4; ++tries) {
      Eigen::Matrix3Xd slopes(3, freedoms_.size());
      for (Eigen::Index index = 0; index < slopes.cols(); ++index) {
        const auto [at, axis] = freedoms_[index];
        const double angle = bones_[at].angles[axis];
        const double wanted = angle + std::copysign(1e-9, swing(index).dot(gap()));
        slopes.col(index) = swing(index) * (allowed(bones_[at], axis, wanted) == angle ? 0 : 1);
      }
      Eigen::Matrix3d normal = slopes * slopes.transpose();
      normal.diagonal().array() += damping * normal.trace() + 1e-30;
      Eigen::VectorXd step = slopes.transpose() * normal.inverse() * gap();
      if (!step.allFinite()) return;
      step *= std::min(1.0, longest_step / step.lpNorm<Eigen::Infinity>());
      Limb tried = *this;
      tried.turn_by([&](std::size_t index) { return step[static_cast<Eigen::Index>(index)]; });
      const bool better = tried.miss() < miss();
      if (better) *this = std::move(tried);
      damping = better ? std::max(damping / 4, 1e-9) : damping * 8;
    }
  }

  /// Turns one angle as far as helps.
  void aim(std::size_t index) {
    const auto [at, axis] = freedoms_[index];
    const Vector3d about = placed_[at].axes[axis];
    const Vector3d arm = placed_.back().tip - placed_[at].start;
    const Vector3d from = about.cross(arm);
    const Vector3d to = about.cross(arm + gap());
    if (from.norm() < 1e-6 * arm.norm()) return;
    const double angle = std::atan2(about.dot(from.cross(to)), from.dot(to));
    turn_by([&](std::size_t each) { return each == index ? angle : 0; });
  }

  std::vector<Bone> bones_;
  Vector3d goal_;
  Vector3d counts_;
  std::vector<std::pair<std::size_t, int>> freedoms_;
  std::vector<Placed> placed_;
};

}  // namespace

std::vector<PosedBone> pose(const std::vector<Bone>& bones) {
  std::vector<Placed> placed;
  std::vector<PosedBone> posed;
  for (const Bone& bone : bones) {
    placed.push_back(placed_on(bone.parent < 0 ? Placed{} : placed[bone.parent], bone));
    posed.push_back({triple_of(placed.back().start), triple_of(placed.back().tip)});
  }
  return posed;
}

void reach(std::vector<Bone>& bones, int last, int count, Vector3 goal, bool flat) {
  std::vector<Bone> chain;
  for (int at = last; at >= 0; at = bones[at].parent) chain.push_back(bones[at]);
  std::ranges::reverse(chain);
  const Limb start(std::move(chain), count, goal, flat);
  Limb best = start;
  best.solve();
  // A straight limb, or one against its limits, may need a bend to get going.
  for (const double angle : {0.5, -0.5, 2.0, -2.0}) {
    if (best.miss() <= Limb::near) break;
    Limb other = start;
    other.bend(angle);
    other.solve();
    if (other.miss() < best.miss() - 1e-4 * best.miss()) best = std::move(other);
  }
  auto solved = best.bones().rbegin();
  for (int at = last; at >= 0; at = bones[at].parent) bones[at].angles = solved++->angles;
}

}  // namespace appl::stdlib::motion
