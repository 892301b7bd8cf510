#include "window/painter.hpp"

#include <algorithm>
#include <appl/visitor.hpp>
#include <unordered_map>

namespace appl::cli {
namespace {

using Tree = std::span<const Node>;

std::vector<Tree> trees_of(Tree nodes) {
  std::vector<Tree> trees;
  for (; !nodes.empty(); nodes = nodes.subspan(trees.back().size()))
    trees.push_back(nodes.first(1 + nodes[0].descendants));
  return trees;
}

/// Each picture's ghosts go right behind it, so that a backdrop does not hide them.
Frame with_onion_skin(const Sight& sight) {
  constexpr float strongest = 0.36F;
  std::vector<std::unordered_map<std::uint64_t, Tree>> ghosts;
  for (const auto& ghost : sight.ghosts) {
    auto& trees = ghosts.emplace_back();
    for (const Tree tree : trees_of(ghost->nodes)) trees[tree[0].picture()] = tree;
  }
  Frame frame{.size = sight.frame->size, .background = sight.frame->background};
  for (const Tree tree : trees_of(sight.frame->nodes)) {
    float strength = 0;
    for (auto& trees : ghosts) {
      strength += strongest / static_cast<float>(ghosts.size());
      const Tree earlier = trees[tree[0].picture()];
      if (earlier.empty() || look_alike(earlier, tree)) continue;
      frame.nodes.insert(frame.nodes.end(), earlier.begin(), earlier.end());
      frame.nodes[frame.nodes.size() - earlier.size()].opacity *= strength;
    }
    frame.nodes.insert(frame.nodes.end(), tree.begin(), tree.end());
  }
  return frame;
}

}  // namespace

void Painter::start(Sight sight, CanvasSize size) {
  done_ = false;
  drawing_ = std::async(std::launch::async, [this, sight = std::move(sight), size] {
    Image image{size};
    renderer_.draw(
        sight.ghosts.empty() ? sight.frame : std::make_shared<const Frame>(with_onion_skin(sight)),
        image);
    draw_over(sight.frame->overlay, to_pixels(size), image);
    done_ = true;
    doorbell_.ring();
    return image;
  });
}

std::optional<Image> Painter::take() {
  return is_busy() && done_ ? std::optional(drawing_.get()) : std::nullopt;
}

}  // namespace appl::cli
