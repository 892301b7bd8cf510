// What lays an Ink on pixels. Included once for each instruction set, which is why its guard is
// Highway's.
#if defined(APPL_RENDER_BRUSHES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef APPL_RENDER_BRUSHES_INL
#undef APPL_RENDER_BRUSHES_INL
#else
#define APPL_RENDER_BRUSHES_INL
#endif

#include "runtime/frame/path.hpp"
#include "runtime/render/blend_inl.hpp"
#include "runtime/render/ink.hpp"

HWY_BEFORE_NAMESPACE();
namespace appl::render::HWY_NAMESPACE {

/// Less than this changes no pixel.
constexpr float least_coverage = 1.0F / 512;

HWY_INLINE void wipe(Tiles::Tile& tile) {
#pragma GCC unroll 8
  for (std::size_t at = 0; at < tile.cells.size(); at += lanes())
    hn::Store(floats(0), FloatTag(), &tile.cells[at]);
}

struct Over {
  Words source, share, rest;
  HWY_INLINE Words operator()(Words pixels) const { return mix(source, share, pixels, rest); }
};

/// Alpha and coverage are from 0 to 1.
HWY_INLINE Over over(Words source, Floats alpha, Floats coverage) {
  const Floats share =
      hn::Sub(hn::Add(hn::Mul(coverage, floats(256)), floats(rounder)), floats(rounder));
  return {source, rounded(share), hn::Sub(words(256), rounded(hn::Mul(share, alpha)))};
}

/// One colour.
class Brush {
public:
  HWY_INLINE explicit Brush(std::uint32_t colour)
      : colour_(words(colour)),
        alpha_(floats((colour >> 24) / 255.0)),
        opaque_(colour >= 0xFF000000) {}

  /// Up to a vector of pixels, each with its coverage from 0 to 1.
  HWY_INLINE void dab(const Surface& surface, int x, int y, Floats coverage) const {
    update(surface.row(y) + x, surface.size.width - x, over(colour_, alpha_, coverage));
  }

  HWY_INLINE void sweep(const Surface& surface, int left, int y, int count, float coverage) const {
    if (coverage < least_coverage) return;
    std::uint32_t* pixels = surface.row(y) + left;
    const int whole = count - count % lanes();
    const Over paint = over(colour_, alpha_, floats(coverage));
    if (coverage > 1 - least_coverage && opaque_) {
      for (int x = 0; x < whole; x += lanes()) hn::StoreU(colour_, WordTag(), pixels + x);
    } else {
#pragma GCC unroll 2
      for (int x = 0; x < whole; x += lanes()) update(pixels + x, lanes(), paint);
    }
    if (whole < count) update(pixels + whole, count - whole, paint);
  }

private:
  Words colour_;
  Floats alpha_;
  bool opaque_;
};

struct Places {
  Floats x, y;
};

/// Where a row of pixels lies in a pattern.
class Mapping {
public:
  HWY_INLINE Mapping(const Ink& ink, Point origin)
      : inward_(shift_by(origin * -1) * ink.pattern->inward * shift_by({0.5, ink.top + 0.5})) {}

  [[nodiscard]] HWY_INLINE Places at(int x, int y) const {
    const Point start = inward_({1.0 * x, 1.0 * y});
    return beyond({floats(start.x), floats(start.y)}, lane_numbers());
  }
  [[nodiscard]] HWY_INLINE Places beyond(const Places& start, Floats pixels) const {
    return {start.x + pixels * floats(inward_.xx), start.y + pixels * floats(inward_.yx)};
  }

private:
  Transform inward_;
};

// The sources of a PatternBrush. What their loops read is copied into them, since a pixel might
// alias anything else.

class GradientSource {
public:
  HWY_INLINE explicit GradientSource(const Pattern& pattern)
      : origin(pattern.kind == Pattern::Kind::Radial ? pattern.focus : Point{}),
        is_radial_(pattern.kind == Pattern::Kind::Radial),
        spread_(pattern.spread),
        ramp_(pattern.ramp) {}

  [[nodiscard]] HWY_INLINE Words colours_at(const Places& places) const {
    Floats share = is_radial_ ? toward_rim(places.x, places.y) : places.x;
    if (spread_ == Gradient::Spread::Repeat) share = share - hn::Floor(share);
    if (spread_ == Gradient::Spread::Reflect)
      share = hn::Abs(share - floats(2) * hn::Round(share * floats(0.5)));
    if (ramp_.size() == 2) {
      const Words later = rounded(clamped(share * floats(256), floats(256)));
      return mix(words(ramp_[1]), later, words(ramp_[0]), words(256) - later);
    }
    const Floats steps = floats(static_cast<double>(ramp_.size() - 1));
    return hn::GatherIndex(WordTag(), ramp_.data(), hn::NearestInt(clamped(share * steps, steps)));
  }

  Point origin;  ///< The focus.

private:
  /// The share of its way to the unit circle that a place has gone, measured from the focus.
  [[nodiscard]] HWY_INLINE Floats toward_rim(Floats x, Floats y) const {
    if (origin == Point{}) return hn::Sqrt(x * x + y * y);
    const double room = 1 - origin.x * origin.x - origin.y * origin.y;
    const Floats outward = x * floats(origin.x) + y * floats(origin.y);
    return (outward + hn::Sqrt(outward * outward + floats(room) * (x * x + y * y))) *
           floats(1 / room);
  }

  bool is_radial_;
  Gradient::Spread spread_;
  std::span<const std::uint32_t> ramp_;
};

/// Colours that vary.
template <typename Source>
class PatternBrush {
public:
  HWY_INLINE explicit PatternBrush(const Ink& ink)
      : source_(*ink.pattern), mapping_(ink, source_.origin), opacity_(ink.pattern->opacity) {}

  HWY_INLINE void dab(const Surface& surface, int x, int y, Floats coverage) const {
    if (hn::AllTrue(FloatTag(), hn::Lt(coverage, floats(least_coverage)))) return;
    lay(surface.row(y) + x, surface.size.width - x, source_.colours_at(mapping_.at(x, y)),
        coverage);
  }

  HWY_INLINE void sweep(const Surface& surface, int left, int y, int count, float coverage) const {
    if (coverage < least_coverage) return;
    std::uint32_t* row = surface.row(y);
    const int end = left + count;
    const Places start = mapping_.at(left, y);
    Floats gone = floats(0);
    for (int x = left; x < end; x += lanes(), gone = gone + floats(lanes())) {
      put(row + x, end - x, source_.colours_at(mapping_.beyond(start, gone)), coverage);
    }
  }

protected:
  [[nodiscard]] bool is_whole(float coverage) const {
    return coverage * opacity_ > 1 - least_coverage;
  }

  HWY_INLINE void put(std::uint32_t* pixels, int count, Words source, float coverage) const {
    if (hn::AllTrue(WordTag(), hn::Eq(source, words(0)))) return;
    if (!is_whole(coverage) || count < lanes()) return lay(pixels, count, source, floats(coverage));
    if (hn::AllTrue(WordTag(), hn::Eq(hn::ShiftRight<24>(source), words(255))))
      return hn::StoreU(source, WordTag(), pixels);
    cover(pixels, source);
  }

  static HWY_INLINE void cover(std::uint32_t* pixels, Words source) {
    const Words alpha = hn::ShiftRight<24>(source);
    const Words rest = words(256) - alpha - hn::ShiftRight<7>(alpha);
    const Words under = hn::LoadU(WordTag(), pixels);
    // Just under a half, so that no sum passes 255.
    const Words even = even_channels(under) * rest + words(0x007F007F);
    const Words odd = odd_channels(under) * rest + words(0x007F007F);
    hn::StoreU(source + (odd_channels(even) | (odd & words(0xFF00FF00))), WordTag(), pixels);
  }

  HWY_INLINE void lay(std::uint32_t* pixels, int count, Words source, Floats coverage) const {
    const Floats alpha = hn::ConvertTo(
        FloatTag(), hn::BitCast(hn::RebindToSigned<FloatTag>(), hn::ShiftRight<24>(source)));
    update(pixels, count, over(source, alpha * floats(1 / 255.0), coverage * floats(opacity_)));
  }

  Source source_;
  Mapping mapping_;
  float opacity_;
};

}  // namespace appl::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
