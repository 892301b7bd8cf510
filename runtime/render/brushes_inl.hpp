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
      for (int x = 0; x < whole; x += lanes()) update(pixels + x, lanes(), paint);
    }
    if (whole < count) update(pixels + whole, count - whole, paint);
  }

private:
  Words colour_;
  Floats alpha_;
  bool opaque_;
};

/// A pattern's colours. What its loops read is copied here, since a pixel might alias anything
/// else.
class PatternBrush {
public:
  HWY_INLINE explicit PatternBrush(const Ink& ink)
      : kind_(ink.pattern->kind),
        spread_(ink.pattern->spread),
        focus_(kind_ == Pattern::Kind::Radial ? ink.pattern->focus : Point{}),
        inward_(shift_by(focus_ * -1) * ink.pattern->inward * shift_by({0.5, ink.top + 0.5})),
        ramp_(ink.pattern->ramp),
        layer_(ink.pattern->layer),
        opacity_(ink.pattern->opacity) {}

  HWY_INLINE void dab(const Surface& surface, int x, int y, Floats coverage) const {
    if (hn::AllTrue(FloatTag(), hn::Lt(coverage, floats(least_coverage)))) return;
    lay(surface.row(y) + x, surface.size.width - x, colours_at(x, y), coverage);
  }

  HWY_INLINE void sweep(const Surface& surface, int left, int y, int count, float coverage) const {
    if (coverage < least_coverage) return;
    std::uint32_t* row = surface.row(y);
    const int end = left + count;
    int x = left;
    if (coverage > 1 - least_coverage && kind_ != Pattern::Kind::Layer) {
      const Places start = places_at(x, y);
      for (Floats gone = floats(0); x + lanes() <= end; x += lanes()) {
        cover(row + x, colours_along(start.x + gone * floats(inward_.xx),
                                     start.y + gone * floats(inward_.yx)));
        gone = gone + floats(lanes());
      }
    }
    for (; x < end; x += lanes()) lay(row + x, end - x, colours_at(x, y), floats(coverage));
  }

private:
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

  struct Places {
    Floats x, y;
  };
  [[nodiscard]] HWY_INLINE Places places_at(int x, int y) const {
    const Point start = inward_({1.0 * x, 1.0 * y});
    return {floats(start.x) + lane_numbers() * floats(inward_.xx),
            floats(start.y) + lane_numbers() * floats(inward_.yx)};
  }

  [[nodiscard]] HWY_INLINE Words colours_at(int x, int y) const {
    if (kind_ == Pattern::Kind::Layer) return of_layer(inward_({1.0 * x, 1.0 * y}));
    const Places places = places_at(x, y);
    return colours_along(places.x, places.y);
  }

  [[nodiscard]] HWY_INLINE Words colours_along(Floats x, Floats y) const {
    Floats share = kind_ == Pattern::Kind::Radial ? toward_rim(x, y) : x;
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

  /// The share of its way to the unit circle that a place has gone, measured from the focus.
  [[nodiscard]] HWY_INLINE Floats toward_rim(Floats x, Floats y) const {
    if (focus_ == Point{}) return hn::Sqrt(x * x + y * y);
    const double room = 1 - focus_.x * focus_.x - focus_.y * focus_.y;
    const Floats outward = x * floats(focus_.x) + y * floats(focus_.y);
    return (outward + hn::Sqrt(outward * outward + floats(room) * (x * x + y * y))) *
           floats(1 / room);
  }

  [[nodiscard]] HWY_INLINE Words of_layer(Point start) const {
    const auto x = static_cast<int>(std::floor(start.x)), y = static_cast<int>(std::floor(start.y));
    if (y < 0 || y >= layer_.size.height) return words(0);
    if (x >= 0 && x + lanes() <= layer_.size.width) return hn::LoadU(WordTag(), layer_.row(y) + x);
    std::array<std::uint32_t, Tiles::side> some{};
    for (int at = std::max(x, 0); at < std::min(x + lanes(), layer_.size.width); ++at)
      some[at - x] = layer_.row(y)[at];
    return hn::LoadU(WordTag(), some.data());
  }

  Pattern::Kind kind_;
  Gradient::Spread spread_;
  Point focus_;
  Transform inward_;  ///< From a pixel's column and row to its centre, as seen from the focus.
  std::span<const std::uint32_t> ramp_;
  Surface layer_;
  float opacity_;
};

}  // namespace appl::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
