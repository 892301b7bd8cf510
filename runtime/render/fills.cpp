// Each edge notes, in the pixels that it crosses, how much it changes the covered area. Adding
// those up from left to right gives each pixel's exact coverage, and between edges it stays the
// same.
#include <cmath>
#include <cstring>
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
    const double start = std::clamp(top.x, 0.0, width_), end = std::clamp(bottom.x, 0.0, width_);
    const double slope = (end - start) / (bottom.y - top.y);
    const auto density = static_cast<float>(way / std::max(std::abs(slope), 1e-9));
    auto x = static_cast<float>(start);
    double y = top.y;
    int row = static_cast<int>(y);
    for (; row + 1 < bottom.y; y = ++row) {
      const auto next = static_cast<float>(start + slope * (row + 1 - top.y));
      cross_row(row, std::min(x, next), std::max(x, next), way * static_cast<float>(row + 1 - y),
                density);
      x = next;
    }
    const auto last = static_cast<float>(end);
    cross_row(row, std::min(x, last), std::max(x, last), way * static_cast<float>(bottom.y - y),
              density);
  }

  /// `density` is the change for each column that is crossed whole.
  HWY_INLINE void cross_row(int row, float left, float right, float change, float density) {
    int column = static_cast<int>(left);
    float spill = 0;
    for (const int last = static_cast<int>(right); column < last; ++column) {
      const float width = static_cast<float>(column + 1) - left;
      // Rounding may make a steep edge seem wider than it is.
      const float part =
          std::copysign(std::min(std::abs(width * density), std::abs(change)), density);
      cell(column, row) += spill + part * width / 2;
      spill = part - part * width / 2;
      change -= part;
      left = static_cast<float>(column + 1);
    }
    const float middle = (left + right) / 2 - static_cast<float>(column);
    float* here = &cell(column, row);
    *here += spill + change * (1 - middle);
    (column % side == side - 1 ? cell(column + 1, row) : here[1]) += change * middle;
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

/// Makes a tile's row its running sum, from `sum` on. The order is the same on every processor.
HWY_INLINE void add_up(float* cells, float& sum) {
  using Eight [[gnu::vector_size(side * sizeof(float))]] = float;
  Eight row;
  std::memcpy(&row, cells, sizeof(row));
  const Eight none{};
  row += __builtin_shufflevector(row, none, 8, 0, 1, 2, 12, 4, 5, 6);
  row += __builtin_shufflevector(row, none, 8, 9, 0, 1, 12, 13, 4, 5);
  row += __builtin_shufflevector(row, none, 8, 9, 10, 11, 3, 3, 3, 3);
  row += sum;
  std::memcpy(cells, &row, sizeof(row));
  sum = row[side - 1];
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
    for (int y = 0; y < side; ++y) add_up(tile->row(y), sums[y]);
    for (int y = 0; y < rows; ++y) {
      for (int x = 0; x < side && left + x < surface.size.width; x += lanes())
        brush.dab(surface, left + x, band * side + y,
                  coverage_of(hn::Load(FloatTag(), tile->row(y) + x), even_odd));
    }
    wipe(*tile);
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
      paint_row_of_tiles(surface, tiles, LayerBrush(ink), row);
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
