#include "runtime/render/space/textures.hpp"

#include <array>
#include <utility>

#include "runtime/frame/halving.hpp"
#include "runtime/frame/path.hpp"

namespace appl::render::space {
namespace {

/// The two texels on either side of a place, and the share of the second.
struct Neighbours {
  Neighbours(double place, int count, Mesh::Wrap wrap) {
    const bool repeats = wrap == Mesh::Wrap::Repeat;
    if (wrap == Mesh::Wrap::Mirror) place = std::abs(std::remainder(place, 2.0));
    const double within = repeats ? place - std::floor(place) : std::clamp(place, 0.0, 1.0);
    const double past = within * count + 0.5;
    const int next = static_cast<int>(past);
    share = static_cast<float>(past - next);
    const int before_first = repeats ? count - 1 : 0;
    both = {next > 0 ? next - 1 : before_first, next < count ? next : count - 1 - before_first};
  }
  std::array<int, 2> both{};
  float share;
};

void add_texels(const Bitmap& image, Point place, Mesh::Wraps wraps, float weight, Colour& sum) {
  const Neighbours columns(place.x, image.size.width, wraps[0]);
  const Neighbours rows(1 - place.y, image.size.height, wraps[1]);
  for (const int row : {0, 1}) {
    for (const int column : {0, 1}) {
      const std::uint32_t texel =
          image.pixels[static_cast<std::size_t>(rows.both[row]) * image.size.width +
                       columns.both[column]];
      const float share = weight * (row == 1 ? rows.share : 1 - rows.share) *
                          (column == 1 ? columns.share : 1 - columns.share);
      const auto channel = [&](int shift) {
        return share * static_cast<float>(texel >> shift & 255);
      };
      sum = {sum.red + channel(16), sum.green + channel(8), sum.blue + channel(0),
             sum.alpha + channel(24)};
    }
  }
}

}  // namespace

const Bitmap& Textures::of(std::span<const Node> nodes, const Box& area, double pixels,
                           const DrawFlat& draw) {
  const Point size = area.size();
  const double longest = std::exp2(std::clamp(std::ceil(std::log2(pixels + 1)), 4.0, 12.0));
  const auto side = [&](double length) {
    return static_cast<int>(std::max(std::ceil(longest * length / std::max(size.x, size.y)), 8.0));
  };
  const CanvasSize wanted{(side(size.x) + 7) / 8 * 8, side(size.y)};
  for (auto [at, end] = entries_.equal_range(nodes[0].id); at != end; ++at) {
    Entry& entry = at->second;
    if (entry.bitmap.size != wanted || entry.area.low != area.low || entry.area.high != area.high ||
        !look_alike(entry.nodes, nodes))
      continue;
    entry.is_used = true;
    return entry.bitmap;
  }
  Bitmap bitmap{wanted,
                std::vector<std::uint32_t>(static_cast<std::size_t>(wanted.width) * wanted.height)};
  draw(nodes,
       Transform{.xx = wanted.width / size.x, .yy = -wanted.height / size.y} *
           shift_by({-area.low.x, -area.high.y}),
       {bitmap.pixels.data(), wanted});
  bitmap.half = halved(bitmap);
  return entries_
      .emplace(nodes[0].id, Entry{{nodes.begin(), nodes.end()}, area, std::move(bitmap)})
      ->second.bitmap;
}

void Textures::age() {
  for (auto at = entries_.begin(); at != entries_.end();)
    at = std::exchange(at->second.is_used, false) ? std::next(at) : entries_.erase(at);
}

Colour texel_at(const Bitmap& image, Point place, Point across, Point down, Mesh::Wraps wraps) {
  constexpr double most_taps = 4;
  const auto texels = [&](Point step) {
    return length({step.x * image.size.width, step.y * image.size.height});
  };
  if (texels(across) < texels(down)) std::swap(across, down);
  if (!std::isfinite(texels(across) + place.x + place.y)) return {0, 0, 0, 0};
  // A pixel on a slanting face covers a long patch, which is sampled along its length.
  double breadth = std::max({texels(down), texels(across) / most_taps, 1.0});
  const int taps = std::max(static_cast<int>(2 * texels(across) / breadth + 1) / 2, 1);
  const Bitmap* fine = &image;
  for (; breadth >= 2 && fine->half; breadth /= 2) fine = fine->half.get();
  const auto coarseness = static_cast<float>(fine->half ? breadth - 1 : 0);
  Colour sum{0, 0, 0, 0};
  const float each = 1 / (255.0F * static_cast<float>(taps));
  for (int tap = 0; tap < taps; ++tap) {
    const Point at = place + across * ((tap + 0.5) / taps - 0.5);
    add_texels(*fine, at, wraps, each * (1 - coarseness), sum);
    if (coarseness > 0) add_texels(*fine->half, at, wraps, each * coarseness, sum);
  }
  return sum;
}

}  // namespace appl::render::space
