// Counting the facets of a frame, for --stats.
#include <appl/visitor.hpp>

#include "runtime/frame/extent.hpp"
#include "runtime/frame/mesh.hpp"
#include "runtime/frame/subdivision.hpp"

namespace appl {
namespace {

std::int64_t count_in(const Space& space, const Box& window, double pixels);

std::int64_t count_in(std::span<const Node> nodes, const Transform& outer, const Box& canvas) {
  std::int64_t count = 0;
  for_each_leaf(nodes, outer, [&](const Node& shape, const Transform& transform) {
    if (shape.space)
      count +=
          count_in(*shape.space, bounds(box_path(canvas), inverse(transform)), scale_of(transform));
  });
  return count;
}

std::int64_t count_in(const Space& space, const Box& window, double pixels) {
  const Lens lens(space.view);
  std::int64_t count = 0;
  const auto count_if_in_view = [&](std::initializer_list<Triple> corners) {
    Box box;
    for (const Triple seen : corners) {
      if (lens.can_see(seen)) box.include(lens.project(seen));
    }
    count += overlap(grown(box, 1e-9), window).empty() ? 0 : 1;
  };
  for (const Prop& prop : space.props) {
    if (prop.land) {
      Subdivision subdivision(prop, lens, window, pixels, most_facets_drawn);
      subdivision.for_each([&](const Patch& patch) {
        const auto seen = [&](int at) {
          return subdivision.seeing(
              {patch.x[at], std::max(1.0 * patch.height[at], prop.land->water), patch.z[at]});
        };
        for (int row = 0, stride = patch.side + 1; row < patch.side; ++row) {
          for (int at = row * stride; at < row * stride + patch.side; ++at)
            count_if_in_view({seen(at), seen(at + 1), seen(at + stride), seen(at + stride + 1)});
        }
        return true;
      });
    } else if (prop.mesh) {
      const Placing seeing = lens.seeing(prop);
      const auto seen = [&](std::uint32_t at) { return seeing(widened(prop.mesh->points[at])); };
      for (const auto [a, b, c] : shown_of(prop.mesh->faces, prop))
        count_if_in_view({seen(a), seen(b), seen(c)});
    }
  }
  return count;
}

}  // namespace

std::int64_t count_facets(const Frame& frame) {
  return count_in(frame.nodes, to_pixels(frame.size),
                  {{}, {1.0 * frame.size.width, 1.0 * frame.size.height}});
}

}  // namespace appl
