#pragma once

#include <appl/frame.hpp>
#include <functional>

namespace appl {

/// A drawing made elsewhere, from which an engine makes pictures.
struct Artwork {
  struct Shadow {
    Colour colour;
    Point offset;
    double blur;
  };

  /// A shape, an image or a group. All paths are in the drawing's coordinates, with y upward.
  struct Part {
    /// Its transform, descendants and effects are not used. An image's path has its four corners,
    /// from its own bottom left to its bottom right and on.
    Node look{};
    std::string name{};
    std::vector<Part> members{};
    std::vector<Part> clip{};   ///< One group, if it is clipped.
    std::vector<Part> matte{};  ///< Likewise.
    Effects effects{};          ///< Its `tint` and `matted` are not used.
    std::optional<Shadow> shadow{};
    /// Of the shape that a group stands for, when that needs several parts.
    std::shared_ptr<const Path> outline{};
    float fill_ink = 0;  ///< The opacity of its fill, if that is the drawing's ink.
    float stroke_ink = 0;
  };

  Part whole{};
  std::vector<std::string> unsupported{};  ///< What was left out, each named once.
};

struct SvgRequest {
  std::string file_content;
  Colour ink{};  ///< Its currentColor.
  /// Gives a file in its folder, by a relative name. It may throw Failure.
  std::function<std::string(const std::string&)> read_beside{};
};

}  // namespace appl
