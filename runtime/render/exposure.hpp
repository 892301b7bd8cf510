#pragma once

#include <appl/frame.hpp>

/// Motion blur.
namespace appl::render {

/// One instant of a frame that has motion blur, from 0 when the shutter opens to 1.
std::vector<Node> nodes_at(const Frame& frame, double instant);

struct Exposure {
  std::size_t still_nodes = 0;  ///< At the back, which hardly move and so are drawn only once.
  int instants = 1;             ///< Enough that the streaks of the others look smooth.
};
Exposure plan_exposure(const Frame& frame, const Transform& to_pixels);

}  // namespace appl::render
