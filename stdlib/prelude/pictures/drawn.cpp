#include "stdlib/prelude/pictures/drawn.hpp"

#include "runtime/frame/extent.hpp"
#include "runtime/picture/capture.hpp"
#include "runtime/picture/shape_nodes.hpp"

namespace appl::stdlib {

const vm::ContentKind& Drawn::description() {
  static const vm::ContentKind kind{
      "drawn",
      vm::BuiltInType::Group,
      vm::make_content<Drawn>,
      {{.key = "effectsWithin", .access = vm::field<&Drawn::effects_within>()}}};
  return kind;
}

std::shared_ptr<const Path> Drawn::outline(vm::Scene& /*scene*/, Picture& /*picture*/) {
  auto path = std::make_shared<Path>();
  for_each_leaf(nodes, {}, [&](const Node& shape, const Transform& transform) {
    append(*path, *own_path(shape), transform);
  });
  return path;
}

/// A blend inside a translucent group would not reach what is behind, so the trees fade apart.
void Drawn::capture(vm::Capturer& capturer, Picture& picture, const vm::Placement& placed,
                    float opacity) {
  const std::size_t at = capturer.nodes.size();
  capturer.add_group(picture, placed, effects_within ? 1 : opacity);
  if (!effects_within) return;
  std::vector<Node>& all = capturer.nodes;
  for (std::size_t tree = at + 1; tree < all.size(); tree += 1 + all[tree].descendants)
    all[tree].opacity *= opacity;
}

void Drawn::capture_ink(vm::Capturer& capturer, Picture& picture) {
  for (std::size_t at = 0; at < nodes.size(); ++at)
    capturer.nodes.emplace_back(nodes[at]).id = vm::id_of_part(picture, at);
}

std::size_t Drawn::bytes() const {
  std::size_t total = sizeof(*this) + nodes.size() * sizeof(Node);
  for (const Node& node : nodes)
    total += node.path ? node.path->points.size() * sizeof(Point) / node.path.use_count() : 0;
  return total;
}

void install_drawn(Library& library) { library.kind(Drawn::description()); }

}  // namespace appl::stdlib
