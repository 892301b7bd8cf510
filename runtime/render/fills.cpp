// Each edge notes, in the pixels that it crosses, how much it changes the covered area. Adding
// those up from left to right gives each pixel's exact coverage, and between edges it stays the
// same.
#include <cmath>
#include <utility>

#include "runtime/render/fast_paths.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/render/fills.cpp"
#include <hwy/foreach_target.h>

#include "runtime/render/image_brushes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace appl::render::HWY_NAMESPACE {
namespace {

constexpr int side = Tiles::side;

class Edges {
public:
  Edges(Tiles& tiles, CanvasSize size) : tiles_(tiles), width_(size.width), height_(size.height) {}

  void add(Point from, Point to) {
    const float way = from.y < to.y ? 1 : -1;
    if (way < 0) std::swap(from, to);
    if (!(from.y < to.y) || to.y <= 0 || from.y >= height_) return;
    const double slope = (to.x - from.x) / (to.y - from.y);
    const auto at = [&](double y) { return Point{from.x + slope * (y - from.y), y}; };
    add_within_rows(from.y < 0 ? at(0) : from, to.y > height_ ? at(height_) : to, way);
  }

private:
  /// What lies beyond a side counts as if it ran along that side.
  void add_within_rows(Point top, Point bottom, float way) {
    for (const double border : {0.0, width_}) {
      if ((top.x - border) * (bottom.x - border) >= 0) continue;
      const Point crossing{
          border, std::clamp(top.y + (bottom.y - top.y) * (border - top.x) / (bottom.x - top.x),
                             top.y, bottom.y)};
      add_within_rows(top, crossing, way);
      return add_within_rows(crossing, bottom, way);
    }
    if (!(top.y < bottom.y)) return;
    double x = std::clamp(top.x, 0.0, width_);
    const double slope = (std::clamp(bottom.x, 0.0, width_) - x) / (bottom.y - top.y);
    for (int row = static_cast<int>(top.y); row < bottom.y; ++row) {
      const double fall = std::min(row + 1.0, bottom.y) - std::max<double>(row, top.y);
      const double next = std::clamp(x + slope * fall, 0.0, width_);
      cross_row(row, static_cast<float>(std::min(x, next)), static_cast<float>(std::max(x, next)),
                way * static_cast<float>(fall));
      x = next;
    }
  }

  HWY_INLINE void cross_row(int row, float left, float right, float change) {
    int column = static_cast<int>(left);
    const int last = static_cast<int>(right);
    const float density = column == last ? 0 : change / (right - left);
    float spill = 0;
    for (; column <= last; ++column) {
      const float until = std::min(static_cast<float>(column + 1), right);
      const float part = density == 0 ? change : (until - left) * density;
      const float middle = (left + until) / 2 - static_cast<float>(column);
      cell(column, row) += spill + part * (1 - middle);
      spill = part * middle;
      left = until;
    }
    cell(column, row) += spill;
  }

  HWY_INLINE float& cell(unsigned x, unsigned y) {
    return tiles_.at(static_cast<int>(x / side), static_cast<int>(y / side))
        .row(static_cast<int>(y % side))[x % side];
  }

  Tiles& tiles_;
  double width_;
  double height_;
};

HWY_INLINE Floats coverage_of(Floats winding, bool even_odd) {
  if (even_odd) winding = winding - floats(2) * hn::Round(winding * floats(0.5));
  return hn::Min(hn::Abs(winding), floats(1));
}

struct Row {
  bool even_odd;
  int band;
  int first, last;  ///< Columns.
};

template <typename AnyBrush>
HWY_NOINLINE void paint_row_of_tiles(const Surface surface, Tiles& tiles, const AnyBrush& any_brush,
                                     Row row) {
  const AnyBrush brush = any_brush;  // A copy, which no pixel that is written can be part of.
  const auto [even_odd, band, first, last] = row;
  const int rows = std::min(side, surface.size.height - band * side);
  std::array<float, side> sums{};
  int painted = first * side;
  for (int column = first; column <= last; ++column) {
    Tiles::Tile* tile = tiles.find(column, band);
    if (!tile) continue;
    const int left = std::min(column * side, surface.size.width);
    for (int y = 0; y < rows && left > painted; ++y)
      brush.sweep(surface, painted, band * side + y, left - painted,
                  hn::GetLane(coverage_of(floats(sums[y]), even_odd)));
    for (int y = 0; y < side; ++y) {
#pragma GCC unroll 8
      for (int x = 0; x < side; ++x) tile->row(y)[x] = sums[y] += tile->row(y)[x];
    }
    for (int y = 0; y < rows; ++y) {
      for (int x = 0; x < side && left + x < surface.size.width; x += lanes())
        brush.dab(surface, left + x, band * side + y,
                  coverage_of(hn::Load(FloatTag(), tile->row(y) + x), even_odd));
    }
    painted = left + side;
  }
}

}  // namespace

void fill_tiles(const Surface& surface, Tiles& tiles, std::span<const Piece> pieces, bool even_odd,
                const Ink& ink) {
  Edges edges(tiles, surface.size);
  for (const Piece& piece : pieces) edges.add(piece.from, piece.to);
  Tiles::Place low{INT32_MAX, INT32_MAX};
  Tiles::Place high{-1, -1};
  for (const auto [column, row] : tiles.places()) {
    low = {std::min(low.column, column), std::min(low.row, row)};
    high = {std::max(high.column, column), std::max(high.row, row)};
  }
  StretchedRows kept;
  for (int band = low.row; band <= high.row; ++band) {
    const Row row{even_odd, band, low.column, high.column};
    if (!ink.pattern) {
      paint_row_of_tiles(surface, tiles, Brush(ink.colour), row);
    } else if (ink.pattern->kind == Pattern::Kind::Layer) {
      paint_row_of_tiles(surface, tiles, PatternBrush<LayerSource>(ink), row);
    } else if (ink.pattern->pixels.pixels && ink.pattern->inward.xy == 0 &&
               ink.pattern->inward.yx == 0) {
      paint_row_of_tiles(surface, tiles, UprightBrush(ink, kept), row);
    } else if (ink.pattern->pixels.pixels) {
      paint_row_of_tiles(surface, tiles, PatternBrush<ImageSource>(ink), row);
    } else {
      paint_row_of_tiles(surface, tiles, PatternBrush<GradientSource>(ink), row);
    }
  }
  tiles.clear();
}

}  // namespace appl::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace appl::render {

HWY_EXPORT(fill_tiles);

void fill_pieces(const Surface& surface, Tiles& tiles, std::span<const Piece> pieces, bool even_odd,
                 const Ink& ink) {
  HWY_DYNAMIC_DISPATCH(fill_tiles)(surface, tiles, pieces, even_odd, ink);
}

}  // namespace appl::render
#endif
