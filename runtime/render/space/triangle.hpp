#pragma once

#include <cfloat>

#include "runtime/render/space/camera.hpp"

namespace appl::render::space {

/// Where a pixel's four samples are, from its corner. It is the pattern of graphics cards.
constexpr int samples = 4;
constexpr std::array<float, samples> sample_xs{0.375F, 0.875F, 0.125F, 0.625F};
constexpr std::array<float, samples> sample_ys{0.875F, 0.625F, 0.375F, 0.125F};
constexpr std::array<float, 16> repeated_sample_ys = [] {
  std::array<float, 16> repeated{};
  for (std::size_t at = 0; at < repeated.size(); ++at) repeated[at] = sample_ys[at % samples];
  return repeated;
}();
constexpr unsigned all_samples = 15;

/// Pixels from the first up to the second.
struct Range {
  int first, end;
};

/// Those that have a sample between two places, within limits.
[[gnu::always_inline]] inline Range range_of(float low, float high, Range limits) {
  // Vertices are never so far below 0 as this, so conversion rounds down.
  constexpr int lift = 4096;
  return {std::max(static_cast<int>(double{low} + (lift + 0.124)) - lift, limits.first),
          std::min(static_cast<int>(double{high} + (lift + 0.876)) - lift, limits.end)};
}

/// A triangle, ready to say which samples it covers. Two that share an edge work it out from the
/// same end, with opposite signs, so each sample on it goes to exactly one of them.
struct Triangle {
  struct Edge {
    float x, y, across, down, least;

    [[nodiscard]] bool admits(float at_x, float at_y) const {
      return (at_x - x) * across + (at_y - y) * down > least;
    }
  };

  [[gnu::always_inline]] Triangle(const Vertex& a, const Vertex& b, const Vertex& c)
      : first(a),
        left(std::min({a.x, b.x, c.x})),
        right(std::max({a.x, b.x, c.x})),
        top(std::min({a.y, b.y, c.y})),
        bottom(std::max({a.y, b.y, c.y})) {
    const double area = double{b.x - a.x} * (c.y - a.y) - double{b.y - a.y} * (c.x - a.x);
    is_empty = area == 0;
    const auto shrinking = static_cast<float>(1 / area);
    const float to_b = b.nearness - a.nearness;
    const float to_c = c.nearness - a.nearness;
    slope_x = (to_b * (c.y - a.y) - to_c * (b.y - a.y)) * shrinking;
    slope_y = (to_c * (b.x - a.x) - to_b * (c.x - a.x)) * shrinking;
    const float way = std::copysign(1.0F, shrinking);
    edges = {edge(a, b, way), edge(b, c, way), edge(c, a, way)};
  }

  [[nodiscard]] bool covers(float x, float y) const {
    return edges[0].admits(x, y) && edges[1].admits(x, y) && edges[2].admits(x, y);
  }
  [[nodiscard]] float nearness_at(float x, float y) const {
    return first.nearness + (y - first.y) * slope_y + (x - first.x) * slope_x;
  }
  /// Of a row, the pixels that it may cover.
  [[nodiscard]] [[gnu::always_inline]] Range columns_in(int row, Range columns) const {
    constexpr int narrow = 16;
    if (columns.end - columns.first <= narrow) return columns;
    float low = left;
    float high = right;
    for (const Edge& each : edges) {
      const float rise = static_cast<float>(row + (each.down > 0 ? 1 : 0)) - each.y;
      const float crossing = each.x - rise * each.down / each.across;
      if (each.across > 0) low = std::max(low, std::min(crossing, right));
      if (each.across < 0) high = std::min(high, std::max(crossing, left));
    }
    return range_of(low - 0.1F, high + 0.1F, columns);
  }

  Vertex first;
  float left, right, top, bottom;
  float slope_x, slope_y;  ///< Of its nearness.
  std::array<Edge, 3> edges{};
  bool is_empty;

private:
  [[gnu::always_inline]] static Edge edge(const Vertex& from, const Vertex& to, float way) {
    const float across = (from.y - to.y) * way;
    const float down = (to.x - from.x) * way;
    const bool owns = (across != 0 ? across : down) > 0;
    const Vertex& end = owns == (way > 0) ? from : to;
    return {end.x, end.y, across, down, owns ? -FLT_MIN : 0};
  }
};

}  // namespace appl::render::space
