#pragma once

#include <appl/frame.hpp>

namespace appl {

/// A drawing made elsewhere, from which an engine makes pictures.
struct Artwork {
  /// A shape or a group. All paths are in the drawing's coordinates, with y upward.
  struct Part {
    Node look{};  ///< Its transform and descendants are not used.
    std::string name{};
    std::vector<Part> members;
    std::vector<Part> clip;  ///< One group, if it is clipped.
  };

  Part whole{};
  std::vector<std::string> unsupported{};  ///< What was left out, each named once.
};

}  // namespace appl
