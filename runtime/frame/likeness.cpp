#include <algorithm>
#include <appl/frame.hpp>

namespace appl {
namespace {

bool look_alike(const Node& a, const Node& b) {
  if (a.transform != b.transform || a.opacity != b.opacity || a.is_group != b.is_group ||
      a.descendants != b.descendants || a.radius != b.radius || a.fill != b.fill ||
      a.stroke != b.stroke || a.thickness != b.thickness || a.dashes != b.dashes)
    return false;
  return a.path == b.path || (a.path && b.path && *a.path == *b.path);
}

}  // namespace

bool look_alike(std::span<const Node> some, std::span<const Node> others) {
  return std::ranges::equal(some, others,
                            [](const Node& a, const Node& b) { return look_alike(a, b); });
}

bool look_alike(const Frame& one, const Frame& other) {
  return one.size == other.size && one.background == other.background &&
         look_alike(one.nodes, other.nodes);
}

}  // namespace appl
