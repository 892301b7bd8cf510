#include "runtime/export/cutting.hpp"

#include <algorithm>
#include <utility>

namespace appl::output {
namespace {

/// Whether at most a third of the shapes are in both.
bool is_new_scene(const Frame& before, const Frame& frame) {
  const std::size_t most = std::max(before.nodes.size(), frame.nodes.size());
  std::size_t kept = 0;
  for (std::size_t at = 0; at < std::min(before.nodes.size(), frame.nodes.size()); ++at)
    kept += before.nodes[at].id == frame.nodes[at].id ? 1 : 0;
  if (3 * kept > most || frame.nodes.empty()) return false;
  std::vector<std::uint64_t> old(before.nodes.size());
  std::ranges::transform(before.nodes, old.begin(), &Node::id);
  std::ranges::sort(old);
  const auto is_old = [&](const Node& node) { return std::ranges::binary_search(old, node.id); };
  return 3 * static_cast<std::size_t>(std::ranges::count_if(frame.nodes, is_old)) <= most;
}

}  // namespace

Cutter::Verdict Cutter::judge(const std::shared_ptr<const Frame>& frame) {
  const std::shared_ptr<const Frame> before = std::exchange(last_, frame);
  const bool is_held = before && look_alike(*before, *frame);
  if (!is_held) fingerprint_ = fingerprint(*frame);
  // Pictures that are made afresh in every frame are one scene.
  const bool is_new = !is_held && before && is_new_scene(*before, *frame);
  const bool opens_scene = !std::exchange(was_new_, is_new) && is_new;
  // In a long scene, one moving frame in so many is a landmark, wherever it comes in the film.
  constexpr int shortest = 24, shortest_without_scene = 170, landmarks_apart = 64;
  const bool is_landmark = !is_held && fingerprint_ % landmarks_apart == 0;
  const bool starts = !before || length_ == longest || (opens_scene && length_ >= shortest) ||
                      (is_landmark && length_ >= shortest_without_scene);
  length_ = starts ? 1 : length_ + 1;
  return {starts, fingerprint_};
}

}  // namespace appl::output
