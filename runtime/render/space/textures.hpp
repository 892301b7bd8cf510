#pragma once

#include <appl/render.hpp>
#include <appl/space.hpp>
#include <functional>
#include <unordered_map>

namespace appl::render::space {

/// Draws flat things on clear pixels, by a transform that leads to those.
using DrawFlat = std::function<void(std::span<const Node>, const Transform&, const Pixels&)>;

/// Flat pictures as pixels, kept for as long as each frame uses them.
class Textures {
public:
  /// Of an area, with about so many pixels along its longer side.
  const Bitmap& of(std::span<const Node> nodes, const Box& area, double pixels,
                   const DrawFlat& draw);
  /// Drops those that have not been used since the last time.
  void age();

private:
  struct Entry {
    std::vector<Node> nodes;
    Box area;
    Bitmap bitmap;
    bool is_used = true;
  };
  std::unordered_multimap<std::uint64_t, Entry> entries_;
};

/// The mean over a pixel, premultiplied. `across` and `down` are how far its neighbours are.
Colour texel_at(const Bitmap& image, Point place, Point across, Point down, Mesh::Wraps wraps);

}  // namespace appl::render::space
