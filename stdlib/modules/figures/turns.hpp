#pragma once

#include "stdlib/modules/figures/kinematics.hpp"

namespace appl::stdlib::motion {

/// A joint's angles about x, y and z, which are applied in `order`, at `count` moments that are
/// `step` of the given frames apart. Between two frames it turns the shortest way, about one axis.
/// Of the angles that give each turn, it takes those nearest to the last.
std::vector<Vector3> resampled_turns(const std::vector<Vector3>& frames,
                                     const std::array<int, 3>& order, double step,
                                     std::size_t count);

}  // namespace appl::stdlib::motion
