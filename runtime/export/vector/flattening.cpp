#include "runtime/export/vector/flattening.hpp"

#include <appl/digest.hpp>
#include <appl/visitor.hpp>
#include <utility>

#include "runtime/export/png/png.hpp"
#include "runtime/frame/extent.hpp"

namespace appl::output {
namespace {

/// Null if it need not become an image.
const char* loss_in(const Node& node) {
  if (node.space) return "spaces become pixels";
  if (has_shader(node)) return "shaders and filters become pixels";
  if (node.image && (node.sharp || node.image->file.empty()))
    return "plates, videos, and images that are sharp, bent, GIF or WebP are held at the film's "
           "size";
  return nullptr;
}

}  // namespace

std::vector<Node> Flattener::flattened(const Frame& frame) {
  const bool has_effects =
      std::ranges::any_of(frame.nodes, [](const Node& node) { return node.effects != nullptr; });
  if (std::exchange(keeps_pixels_, has_effects) != has_effects) last_.clear();
  size_ = frame.size;
  std::vector<Node> nodes;
  nodes.reserve(frame.nodes.size());
  add_all(frame.nodes, to_pixels(size_), nodes);
  last_ = std::exchange(made_, {});
  return nodes;
}

void Flattener::add_all(std::span<const Node> given, const Transform& outer,
                        std::vector<Node>& nodes) {
  for_each_tree(given, [&](Tree tree) {
    if (const char* loss = loss_in(tree[0])) {
      losses.insert(loss);
      return add_as_image(tree, outer, nodes);
    }
    if (!tree[0].is_group) return nodes.push_back(tree[0]);
    add_group_node(nodes, tree[0],
                   [&] { add_all(tree.subspan(1), outer * tree[0].transform, nodes); });
  });
}

void Flattener::add_as_image(Tree tree, const Transform& outer, std::vector<Node>& nodes) {
  std::vector<Node> placed(tree.begin(), tree.end());
  placed[0].transform = outer * tree[0].transform;
  placed[0].opacity = 1;
  const Entry& entry = made_.emplace_back(entry_for(std::move(placed)));
  Node& node =
      nodes.emplace_back(Node{.id = tree[0].id, .opacity = tree[0].opacity, .image = entry.image});
  if (!entry.image) return;
  node.fill = {{1, 1, 1, 1}};
  node.transform = inverse(outer) * to_pixels(size_);
  node.path = transformed(box_path(entry.box), inverse(to_pixels(size_)));
}

Flattener::Entry Flattener::entry_for(std::vector<Node> tree) {
  for (const Entry& entry : last_) {
    if (look_alike(entry.tree, tree)) return entry;
  }
  const Box reach =
      overlap(grown(reach_of(tree), 1), {{}, {1.0 * size_.width, 1.0 * size_.height}});
  if (reach.empty() || !std::isnormal(determinant(tree[0].transform))) return {std::move(tree)};
  const Box box{{std::floor(reach.low.x), std::floor(reach.low.y)},
                {std::ceil(reach.high.x), std::ceil(reach.high.y)}};
  Image image{{static_cast<int>(box.size().x), static_cast<int>(box.size().y)}};
  draw_over(tree, shift_by(box.low * -1), image);
  const Bytes png = to_png(image, true, Quality::Normal);
  bytes += png.size() + (keeps_pixels_ ? 4 * image.pixels.size() : 0);
  // The formats need only the file, unless it is to be tinted or blurred.
  Bitmap bitmap{.size = image.size,
                .pixels = keeps_pixels_ ? std::move(image.pixels) : std::vector<std::uint32_t>(),
                .file = {png.begin(), png.end()}};
  bitmap.digest = detail::digest_of(bitmap.file);
  return {std::move(tree), box, std::make_shared<const Bitmap>(std::move(bitmap))};
}

}  // namespace appl::output
