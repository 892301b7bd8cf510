// A round-joined stroke is all that lies near its line. Along one stretch of it, each pixel keeps
// the greatest coverage that any piece gives. Where the line crosses itself, the stretches are
// taken to cover a pixel independently. It is blended once, so a translucent line does not darken
// there.
#include <cmath>
#include <numbers>
#include <optional>
#include <utility>

#include "runtime/render/fast_paths.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/render/strokes.cpp"
#include <hwy/foreach_target.h>

#include "runtime/render/brushes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace appl::render::HWY_NAMESPACE {
namespace {

constexpr int side = Tiles::side;
/// From a pixel's centre to its corner.
constexpr double corner = 0.7072;

/// How much of a square pixel lies behind a straight edge of one direction.
class Profile {
public:
  explicit Profile(Point along)
      : long_(std::max(std::abs(along.x), std::abs(along.y))),
        short_(std::max(std::min(std::abs(along.x), std::abs(along.y)), 0.01)) {}

  /// For an edge that is this far beyond its centre: the corner comes in first, then the body.
  [[nodiscard]] HWY_INLINE Floats behind(Floats distance) const {
    const Floats depth =
        clamped(hn::Add(distance, floats((long_ + short_) / 2)), floats(long_ + short_));
    const Floats first = hn::Min(depth, floats(short_));
    const Floats last = hn::Max(hn::Sub(depth, floats(long_)), floats(0));
    return hn::Add(hn::Mul(hn::Mul(hn::Sub(first, last), hn::Add(first, last)),
                           floats(0.5 / (long_ * short_))),
                   hn::Mul(hn::Sub(depth, first), floats(1 / long_)));
  }

  /// For two such edges, and a pixel whose centre is `at`.
  [[nodiscard]] HWY_INLINE Floats between(Floats low, Floats high, Floats at) const {
    return hn::Sub(behind(hn::Sub(high, at)), behind(hn::Sub(low, at)));
  }

private:
  double long_;
  double short_;
};

/// After a sharp turn two pieces run side by side, and a pixel may hold some of each.
class Hairpin {
public:
  Hairpin(Point incoming, Point along, double length, double half)
      : reach_(std::sqrt(incoming.x * incoming.x + incoming.y * incoming.y)),
        own_(along),
        other_(incoming * (1 / reach_)),
        half_(half) {
    const Point back = incoming * (-1 / reach_);
    sine_ = back.x * along.y - back.y * along.x;
    cosine_ = back.x * along.x + back.y * along.y;
    // Short of both far ends, where other pieces take over.
    reach_ = std::min(reach_ * cosine_ - half, length);
  }

  /// Beyond this, no pixel holds some of each.
  [[nodiscard]] double length() const {
    return 3 * (half_ + corner) / std::max(std::abs(sine_), 1e-9);
  }

  /// Of both pieces, for pixels measured along and aside from this one. 0 outside the wedge.
  [[nodiscard]] HWY_INLINE Floats coverage(Floats ahead, Floats aside) const {
    const Floats half = floats(half_);
    const Floats from_own = sine_ > 0 ? aside : hn::Neg(aside);
    const Floats from_other =
        hn::Sub(hn::Mul(ahead, floats(std::abs(sine_))), hn::Mul(from_own, floats(cosine_)));
    const Floats apart = hn::Add(from_own, from_other);
    const Floats own =
        own_.between(hn::Neg(half), hn::Min(half, hn::Mul(apart, floats(0.5))), from_own);
    const Floats other =
        other_.between(hn::Neg(half), hn::Min(half, hn::Mul(apart, floats(0.5))), from_other);
    return hn::IfThenElseZero(hn::And(hn::Gt(apart, floats(0)), hn::Lt(ahead, floats(reach_))),
                              hn::Add(own, other));
  }

private:
  double reach_;
  Profile own_, other_;
  double half_;
  double sine_, cosine_;
};

/// Cuts off what lies outside the box. False if nothing is left.
bool clip(Piece& piece, const Box& box) {
  const auto holds = [&](Point p) {
    return p.x >= box.low.x && p.x <= box.high.x && p.y >= box.low.y && p.y <= box.high.y;
  };
  if (holds(piece.from) && holds(piece.to)) return true;
  if (!holds(piece.from)) piece.incoming = {};
  for (const auto axis : {&Point::x, &Point::y}) {
    for (const auto& [end, other] : {std::pair(&piece.from, &piece.to), {&piece.to, &piece.from}}) {
      const double inside = std::clamp(end->*axis, box.low.*axis, box.high.*axis);
      if (inside == end->*axis) continue;
      if (std::clamp(other->*axis, box.low.*axis, box.high.*axis) == inside) return false;
      *end = *end + (*other - *end) * ((inside - end->*axis) / (other->*axis - end->*axis));
    }
  }
  return true;
}

/// Joins the coverage of the tile's stretch to that of those before it.
[[gnu::noinline]] void end_stretch(Tiles& tiles, Tiles::Tile& tile) {
  auto& earlier = tiles.earlier(tile).cells;
  for (std::size_t at = 0; at < earlier.size(); ++at)
    earlier[at] += std::exchange(tile.cells[at], 0) * (1 - earlier[at]);
}

HWY_INLINE Tiles::Tile& enter(Tiles& tiles, int column, int row, const Piece& piece, double half) {
  Tiles::Tile& tile = tiles.at(column, row);
  const double near = 2 * side + 4 * half;
  if (tile.ends == 0) {
    tile.begins = piece.begins;
  } else if (piece.begins - tile.ends > near &&
             std::abs(piece.ends_before_start - tile.begins) > near) {
    end_stretch(tiles, tile);
    tile.begins = piece.begins;
  }
  tile.ends = piece.ends;
  return tile;
}

/// A `thin` stroke can have both of its edges in one pixel, and its caps are less than a pixel.
template <bool thin>
void cover(Tiles& tiles, CanvasSize size, const Piece& piece, double half) {
  const Point from = piece.from;
  const Point step = piece.to - from;
  const double length = std::sqrt(step.x * step.x + step.y * step.y);
  const Point along = length > 1e-9 ? step * (1 / length) : Point{1, 0};
  const Profile profile(along);
  const double reach = half + corner;
  const double cap = 0.5 + half * std::numbers::pi / 4;
  constexpr double no_cap = 1e6;
  const Floats start_cap = floats(piece.first ? cap : no_cap);
  const Floats end_cap = floats(length + (piece.last ? cap : no_cap));

  // The profile is that of a straight edge, and would make a small round end too large.
  const Floats shortening = floats(std::sqrt(1 + 1 / (3 * std::max(half * half, 0.1))));
  std::optional<Hairpin> hairpin;
  if (piece.incoming != Point{}) hairpin.emplace(piece.incoming, along, length, half);
  const double plain_from = hairpin ? hairpin->length() : 0;

  const int top = first_past(std::min(from.y, piece.to.y) - reach, size.height);
  const int bottom = first_past(std::max(from.y, piece.to.y) + reach, size.height);
  const bool level = std::abs(along.y) < 1e-4;
  const double slope = level ? 0 : along.x / along.y;
  const double spread = level ? length + reach : reach / std::abs(along.y);

  for (int y = top, next = 0; y < bottom; y = next) {
    next = std::min(y - y % side + side, bottom);
    const double upper = from.x + slope * (y + 0.5 - from.y);
    const double lower = upper + slope * (next - 1 - y);
    const int left =
        first_past(std::max(std::min(upper, lower) - spread, std::min(from.x, piece.to.x) - reach),
                   size.width);
    const int right =
        first_past(std::min(std::max(upper, lower) + spread, std::max(from.x, piece.to.x) + reach),
                   size.width);
    for (int x = left - left % lanes(); x < right; x += lanes()) {
      float* cells = enter(tiles, x / side, y / side, piece, half).row(y % side) + x % side;
      const Point offset{x + 0.5 - from.x, y + 0.5 - from.y};
      const Floats lane = lane_numbers();
      Floats ahead =
          hn::Add(floats(offset.x * along.x + offset.y * along.y), hn::Mul(lane, floats(along.x)));
      Floats aside =
          hn::Add(floats(offset.x * along.y - offset.y * along.x), hn::Mul(lane, floats(along.y)));
      // Most tiles are clear of both ends, where only the distance aside counts.
      const Floats last_ahead = ahead + floats(along.y * (next - 1 - y));
      const bool is_plain =
          hn::AllTrue(FloatTag(), hn::And(hn::Gt(hn::Min(ahead, last_ahead), floats(plain_from)),
                                          hn::Lt(hn::Max(ahead, last_ahead), floats(length))));
      if (!thin && is_plain) {
        for (int row = y; row < next; ++row, cells += side, aside = aside - floats(along.x)) {
          const Floats coverage = profile.behind(floats(half) - hn::Abs(aside));
          hn::Store(hn::Max(hn::Load(FloatTag(), cells), coverage), FloatTag(), cells);
        }
        continue;
      }
      const bool is_doubled = hairpin && !hn::AllTrue(FloatTag(), hn::Gt(hn::Min(ahead, last_ahead),
                                                                         floats(plain_from)));
      for (int row = y; row < next; ++row, cells += side) {
        const Floats beyond = hn::Mul(hn::Sub(ahead, clamped(ahead, floats(length))), shortening);
        const Floats distance = hn::Sqrt(hn::Add(hn::Mul(beyond, beyond), hn::Mul(aside, aside)));
        Floats coverage = profile.behind(hn::Sub(floats(half), distance));
        if constexpr (thin) {
          const Floats lengthwise = hn::Sub(hn::Add(clamped(hn::Add(ahead, start_cap), floats(1)),
                                                    clamped(hn::Sub(end_cap, ahead), floats(1))),
                                            floats(1));
          const Floats across = hn::Sub(hn::Add(profile.behind(hn::Sub(floats(half), aside)),
                                                profile.behind(hn::Add(floats(half), aside))),
                                        floats(1));
          const Floats round = hn::Sub(coverage, profile.behind(hn::Sub(floats(-half), distance)));
          // At the line's own ends the cap is a short square one, of the same area.
          const auto at_end = hn::Lt(lengthwise, floats(0.999));
          coverage = hn::IfThenElse(at_end, hn::Mul(across, lengthwise), round);
        }
        if (is_doubled) coverage = hn::Max(coverage, hairpin->coverage(ahead, aside));
        hn::Store(hn::Max(hn::Load(FloatTag(), cells), coverage), FloatTag(), cells);
        ahead = hn::Add(ahead, floats(along.y));
        aside = hn::Sub(aside, floats(along.x));
      }
    }
  }
}

template <typename AnyBrush>
HWY_INLINE void paint_tiles(const Surface surface, Tiles& tiles, const AnyBrush brush) {
  const auto [width, height] = surface.size;
  for (const auto [column, band] : tiles.places()) {
    Tiles::Tile& last = tiles.at(column, band);
    if (last.earlier != 0) end_stretch(tiles, last);
    Tiles::Tile& tile = last.earlier != 0 ? tiles.earlier(last) : last;
    for (int y = 0; y < std::min(side, height - band * side); ++y) {
      for (int x = 0, left = column * side; x < side && left + x < width; x += lanes())
        brush.dab(surface, left + x, band * side + y,
                  hn::Min(hn::Load(FloatTag(), tile.row(y) + x), floats(1)));
    }
    wipe(last);
  }
}

}  // namespace

void stroke_tiles(const Surface& target, Tiles& tiles, std::span<const Piece> pieces,
                  double thickness, const Ink& ink) {
  const Surface surface = target;  // A copy, which no pixel that is written can be part of.
  const auto [width, height] = surface.size;
  const double half = thickness / 2;
  // Single precision is exact enough this far out.
  const double margin = half + 200;
  const Box near{{-margin, -margin}, {width + margin, height + margin}};
  for (Piece piece : pieces) {
    if (!clip(piece, near)) continue;
    half < corner ? cover<true>(tiles, surface.size, piece, half)
                  : cover<false>(tiles, surface.size, piece, half);
  }

  if (ink.pattern) {
    paint_tiles(surface, tiles, PatternBrush<GradientSource>(ink));
  } else {
    paint_tiles(surface, tiles, Brush(ink.colour));
  }
  tiles.clear();
}

}  // namespace appl::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace appl::render {

HWY_EXPORT(stroke_tiles);

void stroke_pieces(const Surface& surface, Tiles& tiles, std::span<const Piece> pieces,
                   double thickness, const Ink& ink) {
  HWY_DYNAMIC_DISPATCH(stroke_tiles)(surface, tiles, pieces, thickness, ink);
}

}  // namespace appl::render
#endif
