#include "runtime/render/effects.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <numeric>

#include "runtime/frame/lens.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/frame/trees.hpp"

namespace appl::render {
namespace {

using Channels = std::array<std::uint8_t, 4>;

std::uint32_t times(std::uint32_t pixel, std::uint32_t factors) {
  auto channels = std::bit_cast<Channels>(pixel);
  for (std::size_t at = 0; at < channels.size(); ++at)
    channels[at] =
        static_cast<std::uint8_t>((channels[at] * (factors >> 8 * at & 0xFFU) + 127) / 255);
  return std::bit_cast<std::uint32_t>(channels);
}

std::uint32_t alpha_throughout(std::uint32_t pixel) { return (pixel >> 24) * 0x01010101U; }

template <typename Change>
void change_pixels(const Surface& layer, Change change) {
  for (int y = 0; y < layer.size.height; ++y) {
    for (int x = 0; x < layer.size.width; ++x) layer.row(y)[x] = change(layer.row(y)[x], x, y);
  }
}

/// The farthest that the corner of a prop moves in the view.
double travel(const Space& now, const Space& before) {
  const std::array lenses{Lens(now.view), Lens(before.view)};
  double most = 0;
  for (std::size_t at = 0; at < now.props.size(); ++at) {
    for (const Triple corner : corners_of(own_extent(now.props[at])))
      most = std::max(most, length(lenses[0].image_of(now.props[at].placing(corner)) -
                                   lenses[1].image_of(before.props[at].placing(corner))));
  }
  return most;
}

/// The greatest distance that anything in the nodes moves.
double travel(std::span<const Node> now, std::span<const Node> before, const Transform& outer_now,
              const Transform& outer_before) {
  double most = 0;
  for_each_tree(now, [&](Tree tree) {
    const Tree earlier = before.subspan(tree.data() - now.data(), tree.size());
    const Transform to = outer_now * tree[0].transform;
    const Transform from = outer_before * earlier[0].transform;
    most = std::max(most, travel(tree.subspan(1), earlier.subspan(1), to, from));
    if (tree[0].space != earlier[0].space)
      most = std::max(most, scale_of(to) * travel(*tree[0].space, *earlier[0].space));
    if (tree[0].is_group || from == to) return;
    for (const Point corner : box_path(own_bounds(tree[0])).points)
      most = std::max(most, length(to(corner) - from(corner)));
  });
  return most;
}

std::vector<float> gaussian(double deviation) {
  const auto reach = static_cast<int>(std::ceil(blur_reach * deviation));
  std::vector<float> weights;
  for (int at = -reach; at <= reach; ++at)
    weights.push_back(
        at == 0 ? 1 : static_cast<float>(std::exp(-at * at / (2 * deviation * deviation))));
  const float total = std::accumulate(weights.begin(), weights.end(), 0.0F);
  for (float& weight : weights) weight /= total;
  return weights;
}

}  // namespace

void blur(const Surface& layer, Point deviation) {
  const std::vector<float> sideways = gaussian(deviation.x);
  const std::vector<float> weights = gaussian(deviation.y);
  const auto reach = static_cast<int>(weights.size() / 2);
  const int height = layer.size.height;
  const std::size_t count = std::size_t{4} * layer.size.width;
  const auto bytes = [&](int y) { return reinterpret_cast<std::uint8_t*>(layer.row(y)); };
  const auto add = [count](float* __restrict sums, const float* __restrict values, float weight) {
    for (std::size_t at = 0; at < count; ++at) sums[at] += weight * values[at];
  };
  // The rows within reach, blurred sideways, are kept in a ring.
  std::vector<float> ring(weights.size() * count);
  const auto kept = [&](int y) { return ring.data() + y % weights.size() * count; };
  std::vector<float> padded(count + 4 * sideways.size());
  std::vector<float> sums(count);
  for (int next = 0; next < height + reach; ++next) {
    if (next < height) {
      std::copy_n(bytes(next), count, padded.begin() + 4 * (std::ssize(sideways) / 2));
      std::fill_n(kept(next), count, 0);
      for (std::size_t tap = 0; tap < sideways.size(); ++tap)
        add(kept(next), &padded[4 * tap], sideways[tap]);
    }
    const int y = next - reach;
    if (y < 0) continue;
    std::ranges::fill(sums, 0.5F);
    for (int source = std::max(y - reach, 0); source <= std::min(next, height - 1); ++source)
      add(sums.data(), kept(source), weights[source - y + reach]);
    std::ranges::transform(sums, bytes(y),
                           [](float sum) { return static_cast<std::uint8_t>(sum); });
  }
}

void tint(const Surface& layer, Colour colour) {
  change_pixels(layer, [solid = premultiplied(colour, 1)](std::uint32_t pixel, int, int) {
    return times(solid, alpha_throughout(pixel));
  });
}

void multiply(const Surface& layer, Colour colour) {
  change_pixels(layer, [factors = premultiplied(colour, 1)](std::uint32_t pixel, int, int) {
    return times(pixel, factors);
  });
}

void luminance_to_alpha(const Surface& layer) {
  change_pixels(layer, [](std::uint32_t pixel, int /*x*/, int /*y*/) {
    // The weights of SVG's masks, in 256ths.
    return (54 * (pixel >> 16 & 255) + 183 * (pixel >> 8 & 255) + 19 * (pixel & 255) + 128) >>
           8 << 24;
  });
}

void cut_to_matte(const Surface& layer, const Surface& matte) {
  change_pixels(layer, [&](std::uint32_t pixel, int x, int y) {
    return times(pixel, alpha_throughout(matte.row(y)[x]));
  });
}

std::vector<Node> nodes_at(const Frame& frame, double instant) {
  std::vector<Node> nodes = frame.nodes;
  for (std::size_t at = 0; at < std::min(nodes.size(), frame.earlier.size()); ++at)
    nodes[at].transform = between(frame.earlier[at], nodes[at].transform, instant);
  for (std::size_t at = 0; at < std::min(nodes.size(), frame.earlier_spaces.size()); ++at) {
    if (frame.earlier_spaces[at] && nodes[at].space)
      nodes[at] =
          showing(nodes[at], part_way(*frame.earlier_spaces[at], *nodes[at].space, instant));
  }
  return nodes;
}

Exposure plan_exposure(const Frame& frame, const Transform& to_pixels) {
  constexpr double pixels_apart = 1.5;
  constexpr double most_instants = 32;
  Exposure exposure;
  if (frame.earlier.empty()) return exposure;
  const std::vector<Node> before = nodes_at(frame, 0);
  double farthest = 0;
  for_each_tree(frame.nodes, [&](Tree tree) {
    const Tree earlier = std::span(before).subspan(tree.data() - frame.nodes.data(), tree.size());
    farthest = std::max(farthest, travel(tree, earlier, to_pixels, to_pixels));
    if (farthest < pixels_apart / 2) exposure.still_nodes += tree.size();
  });
  exposure.instants =
      static_cast<int>(std::clamp(std::ceil(farthest / pixels_apart), 1.0, most_instants));
  return exposure;
}

}  // namespace appl::render
