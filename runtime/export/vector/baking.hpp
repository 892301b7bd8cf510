#pragma once

#include <appl/render.hpp>

#include "runtime/export/vector/timeline.hpp"

namespace appl::output {

/// A blurred group as pixels, for players that cannot blur.
struct Baked {
  const Track* carrier;  ///< The group's only member, whose coordinates the box is in.
  Box box;
  Image image;
};

/// Nothing if the group changes in any way but the carrier's moving and turning.
std::optional<Baked> bake_blur(const Track& group);

}  // namespace appl::output
