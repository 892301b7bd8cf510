#pragma once

#include <array>
#include <vector>

namespace appl::stdlib::motion {

using Vector3 = std::array<double, 3>;

/// Each comes after its parent. Angles and limits are about x, y and z.
struct Bone {
  int parent = -1;
  Vector3 offset{};  ///< Of its start, in its parent's axes.
  Vector3 tip{};     ///< In its own.
  Vector3 angles{};
  Vector3 least{};
  Vector3 greatest{};
  std::array<int, 3> order{2, 1, 0};  ///< Of the axes, outermost first.
};

struct PosedBone {
  Vector3 start;
  Vector3 tip;
};

std::vector<PosedBone> pose(const std::vector<Bone>& bones);

/// Turns `count` bones, from `last` toward the root, to bring the tip of `last` nearest the goal.
/// If `flat`, depth does not count and only the angles about z change.
void reach(std::vector<Bone>& bones, int last, int count, Vector3 goal, bool flat);

}  // namespace appl::stdlib::motion
