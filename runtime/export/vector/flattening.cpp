#include "runtime/export/vector/flattening.hpp"

#include <appl/digest.hpp>
#include <appl/visitor.hpp>
#include <utility>

#include "runtime/export/png/png.hpp"
#include "runtime/frame/extent.hpp"

namespace appl::output {

std::vector<Node> Flattener::flattened(const Frame& frame) {
  std::vector<Node> nodes = frame.nodes;
  std::vector<Entry> made;
  const bool has_effects =
      std::ranges::any_of(nodes, [](const Node& node) { return node.effects != nullptr; });
  if (std::exchange(keeps_pixels_, has_effects) != has_effects) last_.clear();
  flatten_all(nodes, to_pixels(frame.size), frame.size, made);
  last_ = std::move(made);
  return nodes;
}

void Flattener::flatten_all(std::span<Node> nodes, const Transform& outer, CanvasSize size,
                            std::vector<Entry>& made) {
  for (; !nodes.empty(); nodes = nodes.subspan(1 + nodes[0].descendants)) {
    Node& node = nodes[0];
    flatten_all(nodes.subspan(1, node.descendants), outer * node.transform, size, made);
    if (!node.space) continue;
    const Entry& entry = made.emplace_back(entry_for({.transform = outer * node.transform,
                                                      .path = node.path,
                                                      .fill = node.fill,
                                                      .space = node.space},
                                                     size));
    node.space = nullptr;
    node.image = entry.image;
    if (!entry.image) {
      node.fill = {};
      continue;
    }
    node.transform = inverse(outer) * to_pixels(size);
    node.path = transformed(box_path(entry.box), inverse(to_pixels(size)));
  }
}

Flattener::Entry Flattener::entry_for(const Node& space, CanvasSize size) {
  for (const Entry& entry : last_) {
    if (look_alike({&entry.space, 1}, {&space, 1})) return entry;
  }
  const Box reach = overlap(grown(bounds(*space.path, space.transform), 1),
                            {{}, {1.0 * size.width, 1.0 * size.height}});
  if (reach.empty() || !std::isnormal(determinant(space.transform))) return {space};
  const Box box{{std::floor(reach.low.x), std::floor(reach.low.y)},
                {std::ceil(reach.high.x), std::ceil(reach.high.y)}};
  Image image{{static_cast<int>(box.size().x), static_cast<int>(box.size().y)}};
  draw_over({&space, 1}, shift_by(box.low * -1), image);
  const Bytes png = to_png(image, true, Quality::Normal);
  bytes += png.size() + (keeps_pixels_ ? 4 * image.pixels.size() : 0);
  // The formats need only the file, unless it is to be tinted or blurred.
  Bitmap bitmap{.size = image.size,
                .pixels = keeps_pixels_ ? std::move(image.pixels) : std::vector<std::uint32_t>(),
                .file = {png.begin(), png.end()}};
  bitmap.digest = detail::digest_of(bitmap.file);
  return {space, box, std::make_shared<const Bitmap>(std::move(bitmap))};
}

}  // namespace appl::output
