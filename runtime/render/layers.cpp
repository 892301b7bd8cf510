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

}  // namespace

void blend_rows(const Surface& surface, const Surface& layer, float opacity) {
  const float share = std::round(std::clamp(opacity, 0.0F, 1.0F) * 256);
  for (int y = 0; y < surface.size.height; ++y) {
    for (int x = 0; x < surface.size.width; x += lanes()) {
      const Words source = hn::LoadU(WordTag(), layer.row(y) + x);
      if (!hn::AllTrue(WordTag(), hn::Eq(source, words(0))))
        update(surface.row(y) + x, surface.size.width - x, Lay{source, share});
    }
  }
}

void clear_rows(const Surface& surface, std::uint32_t colour) {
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

void blend_layer(const Surface& surface, const Surface& layer, float opacity) {
  HWY_DYNAMIC_DISPATCH(blend_rows)(surface, layer, opacity);
}
void clear(const Surface& surface, std::uint32_t colour) {
  HWY_DYNAMIC_DISPATCH(clear_rows)(surface, colour);
}

}  // namespace appl::render
#endif
