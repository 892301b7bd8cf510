#include "runtime/picture/shutter.hpp"

#include <utility>

#include "runtime/frame/lens.hpp"
#include "runtime/frame/path.hpp"

namespace appl::vm {
namespace {

Transform matrix_in(const Stretches& stretches, const Node& node) {
  const auto found = stretches.find(node.picture());
  return found == stretches.end() ? Transform{} : found->second;
}

}  // namespace

void Shutter::note(Scene& scene) {
  stretches_before_ = std::exchange(stretches_now_, {});
  Detail detail(scene);
  const std::vector<Node> nodes = capture(detail, scene.screen(), &stretches_now_);
  before_ = std::exchange(now_, {});
  spaces_before_ = std::exchange(spaces_now_, {});
  for (const Node& node : nodes) {
    now_[node.id].push_back(node.transform);
    if (node.space) spaces_now_[node.id] = node.space;
  }
}

void Shutter::add_earlier(Frame& frame) const {
  if (open == 0) return;
  std::vector<Transform> transforms;
  std::map<std::uint64_t, std::size_t> met;
  bool moved = false;
  for (const Node& node : frame.nodes) {
    const auto before = before_.find(node.id);
    const auto now = now_.find(node.id);
    const std::size_t nth = met[node.id]++;
    // If a picture has gained or lost nodes, there is no telling which was which.
    const bool known = before != before_.end() && now != now_.end() &&
                       before->second.size() == now->second.size() && nth < now->second.size();
    transforms.push_back(known ? between(before->second[nth], node.transform, 1 - open)
                               : node.transform);
    // A shape's matrix is in its path, so the earlier one must undo it.
    const Transform was = matrix_in(stretches_before_, node);
    const Transform is = matrix_in(stretches_now_, node);
    if (known && was != is && !node.is_group && !node.image && !node.space)
      transforms.back() = transforms.back() * lerp(was, is, 1 - open) * inverse(undoable(is));
    moved = moved || transforms.back() != node.transform;
    const auto last = node.space ? spaces_before_.find(node.id) : spaces_before_.end();
    if (last == spaces_before_.end() ||
        look_alike(std::array{Node{.space = last->second}}, std::array{Node{.space = node.space}}))
      continue;
    frame.earlier_spaces.resize(frame.nodes.size());
    frame.earlier_spaces[transforms.size() - 1] =
        std::make_shared<const Space>(part_way(*last->second, *node.space, 1 - open));
    moved = true;
  }
  if (moved) frame.earlier = std::move(transforms);
}

}  // namespace appl::vm
