#pragma once

#include <appl/frame.hpp>

namespace appl::output {

/// Turns the spaces of one frame after another into images, which is all that a vector format can
/// make of them. One that stays as it is keeps its image.
class Flattener {
public:
  std::vector<Node> flattened(const Frame& frame);

  std::size_t bytes = 0;  ///< Of all the images so far.

private:
  struct Entry {
    Node space;  ///< With the transform to the frame's pixels.
    Box box;
    std::shared_ptr<const Bitmap> image;
  };

  void flatten_all(std::span<Node> nodes, const Transform& outer, CanvasSize size,
                   std::vector<Entry>& made);
  Entry entry_for(const Node& space, CanvasSize size);

  std::vector<Entry> last_;
  bool keeps_pixels_ = false;
};

}  // namespace appl::output
