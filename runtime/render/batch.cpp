#include "runtime/render/batch.hpp"

#include <utility>

#include "runtime/frame/path.hpp"

namespace appl::render {
namespace {

/// By more than about 120 degrees.
bool turns_back(Point before, Point after) {
  return -2 * (before.x * after.x + before.y * after.y) >
         std::abs(before.x * after.y - before.y * after.x);
}

}  // namespace

void Batch::fit(CanvasSize size) {
  height_ = size.height;
  bands_.resize(std::max<std::size_t>(bands_.size(), size.height / band_height + 1));
  tiles_.fit({size.width, band_height});
}

bool Batch::is_full() const {
  constexpr std::size_t most_pieces = 150'000;
  return pieces_ > most_pieces;
}

void Batch::add_background(std::uint32_t colour) { background_ = colour; }

std::pair<int, int> Batch::bands_between(double top, double bottom) const {
  top = std::max(top, 0.0);
  bottom = std::min(bottom, height_ - 1e-6);
  if (!(top <= bottom)) return {INT32_MAX, -1};
  return {static_cast<int>(top) / band_height, static_cast<int>(bottom) / band_height};
}

void Batch::add_piece(const Piece& piece, double reach) {
  const auto [first, last] = bands_between(std::min(piece.from.y, piece.to.y) - reach,
                                           std::max(piece.from.y, piece.to.y) + reach);
  for (int band = first; band <= last; ++band, ++pieces_) {
    const Point corner{0, 1.0 * band * band_height};
    Piece& added = bands_[band].pieces.emplace_back(piece);
    added.from = piece.from - corner;
    added.to = piece.to - corner;
  }
  first_touched_ = std::min(first_touched_, first);
  last_touched_ = std::max(last_touched_, last);
}

void Batch::end_shape(Mark mark) {
  for (int at = std::exchange(first_touched_, INT32_MAX); at <= last_touched_; ++at) {
    mark.end = bands_[at].pieces.size();
    bands_[at].marks.push_back(mark);
  }
  last_touched_ = -1;
}

Ink Batch::keep(Pattern pattern) {
  pieces_ += 1 + pattern.ramp.size() * sizeof(pattern.ramp[0]) / sizeof(Piece);
  return {0, &patterns_.emplace_back(std::move(pattern))};
}

void Batch::add_disc(Point centre, double radius, const Ink& ink) {
  const auto [first, last] = bands_between(centre.y - radius - 0.5, centre.y + radius + 0.5);
  for (int band = first; band <= last; ++band, ++pieces_) {
    bands_[band].marks.push_back({Mark::Kind::Disc, ink.colour, ink.pattern, radius,
                                  bands_[band].pieces.size(),
                                  centre - Point{0, 1.0 * band * band_height}});
  }
}

void Batch::add_fill(const Outlines& outlines, bool even_odd, const Ink& ink) {
  outlines.for_each([&](std::span<const Point> points) {
    Point from = points.back();
    for (const Point to : points) {
      if (from.y != to.y) add_piece({from, to}, 0);
      from = to;
    }
  });
  end_shape({even_odd ? Mark::Kind::EvenOddFill : Mark::Kind::Fill, ink.colour, ink.pattern});
}

void Batch::add_stroke(const Outlines& outlines, double thickness, const Ink& ink) {
  constexpr double long_way = 1e6;
  double travelled = 0;
  outlines.for_each([&](std::span<const Point> points) {
    const bool open = points.size() == 2 || points.front() != points.back();
    const double start = travelled += long_way;
    line_.clear();
    for (std::size_t at = 1; at < points.size(); ++at) {
      const double begins =
          std::exchange(travelled, travelled + length(points[at] - points[at - 1]));
      line_.push_back({points[at - 1], points[at], open && at == 1, open && at + 1 == points.size(),
                       begins, travelled});
      if (at == 1 && open) continue;
      const Point incoming = points[at - 1] - points[at > 1 ? at - 2 : points.size() - 2];
      if (turns_back(incoming, points[at] - points[at - 1])) line_.back().incoming = incoming;
    }
    for (Piece& piece : line_) {
      piece.ends_before_start = open ? 0 : piece.ends - travelled + start;
      add_piece(piece, thickness / 2 + 0.5);
    }
  });
  end_shape({Mark::Kind::Stroke, ink.colour, ink.pattern, thickness});
}

void Batch::paint_band(const Surface& rows, int top, const Band& band) {
  if (background_) clear(rows, *background_);
  std::size_t begin = 0;
  for (const auto& [kind, colour, pattern, size, end, centre] : band.marks) {
    const std::span<const Piece> pieces = std::span(band.pieces).subspan(begin, end - begin);
    begin = end;
    const Ink ink{colour, pattern, top};
    switch (kind) {
      case Mark::Kind::Disc: fill_circle(rows, centre, size, ink); break;
      case Mark::Kind::Fill: fill_pieces(rows, tiles_, pieces, false, ink); break;
      case Mark::Kind::EvenOddFill: fill_pieces(rows, tiles_, pieces, true, ink); break;
      case Mark::Kind::Stroke: stroke_pieces(rows, tiles_, pieces, size, ink); break;
    }
  }
}

void Batch::paint(const Surface& surface) {
  if (pieces_ == 0 && !background_) return;
  const auto [width, height] = surface.size;
  for (int top = 0; top < height; top += band_height) {
    Band& band = bands_[top / band_height];
    paint_band({surface.row(top), {width, std::min(band_height, height - top)}, surface.stride},
               top, band);
    band.marks.clear();
    band.pieces.clear();
  }
  pieces_ = 0;
  background_.reset();
  patterns_.clear();
}

}  // namespace appl::render
