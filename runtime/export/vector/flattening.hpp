#pragma once

#include <set>

#include "runtime/frame/trees.hpp"

namespace appl::output {

/// Turns what a vector format cannot describe into images, in one frame after another. What stays
/// as it is keeps its image.
class Flattener {
public:
  std::vector<Node> flattened(const Frame& frame);

  std::size_t bytes = 0;         ///< Of all the images so far.
  std::set<std::string> losses;  ///< What has become pixels.

private:
  struct Entry {
    std::vector<Node> tree;  ///< With the transform to the frame's pixels.
    Box box{};
    std::shared_ptr<const Bitmap> image{};
  };

  void add_all(std::span<const Node> given, const Transform& outer, std::vector<Node>& nodes);
  void add_as_image(Tree tree, const Transform& outer, std::vector<Node>& nodes);
  Entry entry_for(std::vector<Node> tree);

  CanvasSize size_;
  std::vector<Entry> last_, made_;
  bool keeps_pixels_ = false;
};

}  // namespace appl::output
