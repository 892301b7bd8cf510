#pragma once

#include <array>
#include <string>
#include <vector>

namespace appl::stdlib::data {

/// Motion capture in Biovision's format.
struct Bvh {
  struct Channel {
    bool turns = false;
    int axis = 0;
    std::vector<double> values{};  ///< Radians without jumps, or distances from the joint's offset.
  };

  struct Joint {
    std::string name{};  ///< Unlike any other's.
    int parent = -1;     ///< An earlier joint.
    std::array<double, 3> offset{};
    std::array<double, 3>
        tip{};  ///< Its end site, or its first child that is not on the same spot.
    std::vector<Channel> channels{};
  };

  std::vector<Joint> joints;
  double frame_time = 0;
};

/// Throws Failure, with the line.
Bvh read_bvh(const std::string& bytes, const std::string& encoding = {});

}  // namespace appl::stdlib::data
