#include "runtime/export/cutting.hpp"

#include <algorithm>
#include <utility>

namespace appl::output {
namespace {

enum class Novelty : std::uint8_t { Little, Most, All };

/// Of its shapes. Most is two thirds.
Novelty novelty_of(const Frame& frame, const Frame& before) {
  const std::size_t count = frame.nodes.size();
  std::size_t kept = 0;
  for (std::size_t at = 0; at < std::min(before.nodes.size(), count); ++at)
    kept += before.nodes[at].id == frame.nodes[at].id ? 1 : 0;
  if (3 * kept > count || count == 0) return Novelty::Little;
  std::vector<std::uint64_t> old(before.nodes.size());
  std::ranges::transform(before.nodes, old.begin(), &Node::id);
  std::ranges::sort(old);
  kept = std::ranges::count_if(
      frame.nodes, [&](const Node& node) { return std::ranges::binary_search(old, node.id); });
  return kept == 0 ? Novelty::All : 3 * kept <= count ? Novelty::Most : Novelty::Little;
}

}  // namespace

Cutter::Verdict Cutter::judge(const std::shared_ptr<const Frame>& frame) {
  const std::shared_ptr<const Frame> before = std::exchange(last_, frame);
  const bool is_held = before && look_alike(*before, *frame);
  if (!is_held) fingerprint_ = fingerprint(*frame);
  const Novelty novelty = before && !is_held ? novelty_of(*frame, *before) : Novelty::Little;
  // Pictures that are made afresh in every frame are one scene.
  const bool is_new = novelty != Novelty::Little;
  const bool opens_scene = !std::exchange(was_new_, is_new) && is_new;
  // In a long scene, one moving frame in so many is a landmark, wherever it comes in the film.
  constexpr int landmarks_apart = 64;
  const bool is_landmark = !is_held && fingerprint_ % landmarks_apart == 0;
  // The more that a key frame would repeat, the longer the segment must be to pay for it.
  const int shortest = opens_scene   ? (novelty == Novelty::All ? 24 : 70)
                       : is_landmark ? 170
                                     : longest;
  const bool starts = !before || length_ >= shortest;
  length_ = starts ? 1 : length_ + 1;
  return {starts, fingerprint_};
}

}  // namespace appl::output
