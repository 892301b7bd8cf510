// Whole surfaces.
#include <cmath>

#include "runtime/render/fast_paths.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/render/layers.cpp"
#include <hwy/foreach_target.h>

#include "runtime/render/blend_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace appl::render::HWY_NAMESPACE {
namespace {

struct Lay {
  Words source;
  float share;

  HWY_INLINE Words operator()(Words pixels) const {
    const auto alpha = hn::BitCast(hn::RebindToSigned<FloatTag>(), hn::ShiftRight<24>(source));
    const Words taken = rounded(hn::Mul(hn::ConvertTo(FloatTag(), alpha), floats(share / 255)));
    return mix(source, rounded(floats(share)), pixels, hn::Sub(words(256), taken));
  }
};

template <typename Tag>
HWY_INLINE void lay_channels(Tag tag, std::uint16_t* ink, const std::uint8_t* bytes, bool adds) {
  const auto narrow = hn::PromoteTo(tag, hn::LoadU(hn::Rebind<std::uint8_t, Tag>(), bytes));
  if (hn::AllTrue(tag, hn::Eq(narrow, hn::Zero(tag)))) return;
  const auto source = hn::Or(narrow, hn::ShiftLeft<8>(narrow));
  auto under = hn::LoadU(tag, ink);
  if (!adds) {
    HWY_ALIGN static constexpr std::uint16_t alphas[8] = {0x0706, 0x0706, 0x0706, 0x0706,
                                                          0x0F0E, 0x0F0E, 0x0F0E, 0x0F0E};
    const auto alpha = hn::TableLookupBytes(source, hn::LoadDup128(tag, alphas));
    under = hn::IfThenZeroElse(hn::Eq(alpha, hn::Set(tag, 65535)),
                               hn::Sub(under, hn::MulHigh(under, alpha)));
  }
  hn::StoreU(hn::SaturatedAdd(under, source), tag, ink);
}

template <typename Tag>
HWY_INLINE void expose_channels(Tag tag, std::uint8_t* bytes, std::uint16_t* sums, int instant,
                                int instants) {
  const hn::Rebind<std::uint8_t, Tag> narrow;
  const auto earlier =
      instant == 0 ? hn::Set(tag, static_cast<std::uint16_t>(instants / 2)) : hn::LoadU(tag, sums);
  const auto sum = hn::Add(earlier, hn::PromoteTo(tag, hn::LoadU(narrow, bytes)));
  if (instant + 1 < instants) return hn::StoreU(sum, tag, sums);
  // Multiplying by a reciprocal that is rounded down gives the quotient, or one less.
  const auto count = hn::Set(tag, static_cast<std::uint16_t>(instants));
  const auto rough = hn::MulHigh(sum, hn::Set(tag, static_cast<std::uint16_t>(65536 / instants)));
  const hn::RebindToSigned<Tag> whole;
  const auto is_exact =
      hn::Lt(hn::BitCast(whole, hn::Sub(sum, hn::Mul(rough, count))), hn::BitCast(whole, count));
  const auto mean =
      hn::Add(hn::BitCast(whole, rough), hn::IfThenZeroElse(is_exact, hn::Set(whole, 1)));
  hn::StoreU(hn::DemoteTo(narrow, mean), narrow, bytes);
}

}  // namespace

void expose_rows(const Surface& target, std::uint16_t* sums, int instant, int instants) {
  const Surface surface = target;
  const hn::ScalableTag<std::uint16_t> many;
  const std::size_t count = std::size_t{4} * surface.size.width;
  for (int y = 0; y < surface.size.height; ++y, sums += count) {
    auto* bytes = reinterpret_cast<std::uint8_t*>(surface.row(y));
    std::size_t at = 0;
    for (; at + hn::Lanes(many) <= count; at += hn::Lanes(many))
      expose_channels(many, bytes + at, sums + at, instant, instants);
    for (; at < count; ++at)
      expose_channels(hn::CappedTag<std::uint16_t, 1>(), bytes + at, sums + at, instant, instants);
  }
}

void lay_row(std::uint16_t* ink, const std::uint32_t* pixels, int count, bool adds) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(pixels);
  const std::size_t end = std::size_t{4} * count;
  std::size_t at = 0;
#if HWY_TARGET != HWY_SCALAR
  const hn::ScalableTag<std::uint16_t> many;
  for (; at + hn::Lanes(many) <= end; at += hn::Lanes(many))
    lay_channels(many, ink + at, bytes + at, adds);
#endif
  for (; at < end; ++at) {
    const std::uint32_t alpha = adds ? 0 : 257U * bytes[at | 3];
    const std::uint32_t under = alpha == 65535 ? 0 : ink[at] - (ink[at] * alpha >> 16);
    ink[at] = static_cast<std::uint16_t>(std::min(under + 257U * bytes[at], 65535U));
  }
}

void blend_rows(const Surface& target, const Surface& source_layer, float opacity) {
  const Surface surface = target, layer = source_layer;  // Copies, which no pixel can be part of.
  const float share = std::round(std::clamp(opacity, 0.0F, 1.0F) * 256);
  for (int y = 0; y < surface.size.height; ++y) {
    for (int x = 0; x < surface.size.width; x += lanes()) {
      const Words source = hn::LoadU(WordTag(), layer.row(y) + x);
      if (!hn::AllTrue(WordTag(), hn::Eq(source, words(0))))
        update(surface.row(y) + x, surface.size.width - x, Lay{source, share});
    }
  }
}

void clear_rows(const Surface& target, std::uint32_t colour) {
  const Surface surface = target;
  for (int y = 0; y < surface.size.height; ++y) {
    int x = 0;
    for (; x + lanes() <= surface.size.width; x += lanes())
      hn::StoreU(words(colour), WordTag(), surface.row(y) + x);
    std::fill(surface.row(y) + x, surface.row(y) + surface.size.width, colour);
  }
}

}  // namespace appl::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace appl::render {

HWY_EXPORT(blend_rows);
HWY_EXPORT(clear_rows);
HWY_EXPORT(lay_row);
HWY_EXPORT(expose_rows);

void blend_layer(const Surface& surface, const Surface& layer, float opacity) {
  HWY_DYNAMIC_DISPATCH(blend_rows)(surface, layer, opacity);
}
void expose(const Surface& surface, std::uint16_t* sums, int instant, int instants) {
  HWY_DYNAMIC_DISPATCH(expose_rows)(surface, sums, instant, instants);
}
void lay_on_ink(std::uint16_t* ink, const std::uint32_t* pixels, int count, bool adds) {
  HWY_DYNAMIC_DISPATCH(lay_row)(ink, pixels, count, adds);
}
void clear(const Surface& surface, std::uint32_t colour) {
  HWY_DYNAMIC_DISPATCH(clear_rows)(surface, colour);
}

}  // namespace appl::render
#endif
