// Included once for each instruction set, which is why its guard is Highway's.
#if defined(APPL_RENDER_BLEND_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef APPL_RENDER_BLEND_INL
#undef APPL_RENDER_BLEND_INL
#else
#define APPL_RENDER_BLEND_INL
#endif

#include <hwy/highway.h>

#include "runtime/render/tiles.hpp"

HWY_BEFORE_NAMESPACE();
namespace appl::render::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, Tiles::side>;
using WordTag = hn::RebindToUnsigned<FloatTag>;
using WholeTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Words = hn::Vec<WordTag>;

HWY_INLINE int lanes() { return static_cast<int>(hn::Lanes(FloatTag())); }
HWY_INLINE Floats floats(double number) { return hn::Set(FloatTag(), static_cast<float>(number)); }
HWY_INLINE Words words(std::uint32_t number) { return hn::Set(WordTag(), number); }
HWY_INLINE Floats lane_numbers() {
  static constexpr std::array<float, Tiles::side> numbers{0, 1, 2, 3, 4, 5, 6, 7};
  return hn::LoadU(FloatTag(), numbers.data());
}
/// The first pixel whose centre is past a place.
HWY_INLINE int first_past(double at, int size) {
  return static_cast<int>(std::min(std::max(at + 0.5, 0.0), static_cast<double>(size)));
}

/// Adding this to a small number leaves it rounded, in the lowest bits.
constexpr double rounder = 0x1p23;
/// From 0 to 256.
HWY_INLINE Words rounded(Floats numbers) {
  return hn::And(hn::BitCast(WordTag(), hn::Add(numbers, floats(rounder))), words(511));
}
HWY_INLINE Floats clamped(Floats numbers, Floats most) {
  return hn::Min(hn::Max(numbers, floats(0)), most);
}

template <int shift>
HWY_INLINE Words channel_of(Words pixels) {
  return hn::ShiftRight<shift>(pixels) & words(255);
}

/// Two channels share each multiplication, with a byte of room above each.
HWY_INLINE Words even_channels(Words pixels) { return hn::And(pixels, words(0x00FF00FF)); }
HWY_INLINE Words odd_channels(Words pixels) { return even_channels(hn::ShiftRight<8>(pixels)); }

/// (source × share + pixels × rest) / 256
HWY_INLINE Words mix(Words source, Words share, Words pixels, Words rest) {
  const Words half = words(0x00800080);
  const Words even = hn::Add(hn::Add(hn::Mul(even_channels(source), share), half),
                             hn::Mul(even_channels(pixels), rest));
  const Words odd = hn::Add(hn::Add(hn::Mul(odd_channels(source), share), half),
                            hn::Mul(odd_channels(pixels), rest));
  return hn::Or(odd_channels(even), hn::And(odd, words(0xFF00FF00)));
}

/// Replaces up to a vector of pixels with what `change` makes of them.
template <typename Change>
HWY_INLINE void update(std::uint32_t* pixels, int count, const Change& change) {
  if (HWY_LIKELY(count >= lanes()))
    return hn::StoreU(change(hn::LoadU(WordTag(), pixels)), WordTag(), pixels);
  std::array<std::uint32_t, Tiles::side> spare{};
  std::copy_n(pixels, std::max(count, 0), spare.data());
  hn::StoreU(change(hn::LoadU(WordTag(), spare.data())), WordTag(), spare.data());
  std::copy_n(spare.data(), std::max(count, 0), pixels);
}

}  // namespace appl::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
