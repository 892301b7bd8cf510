#include <appl/frame.hpp>

namespace appl {

std::shared_ptr<const Frame> without_old_backgrounds(std::shared_ptr<const Frame> frame) {
  if (std::ranges::none_of(frame->nodes, &Node::is_background)) return frame;
  auto copy = std::make_shared<Frame>(*frame);
  for (Node& node : copy->nodes) {
    if (node.is_background) node.fill = {};
  }
  return copy;
}

}  // namespace appl
