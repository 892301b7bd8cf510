// The blend modes, by the formulas of W3C's Compositing and Blending.
#include <array>
#include <utility>

#include "runtime/render/fast_paths.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/render/blend_modes.cpp"
#include <hwy/foreach_target.h>

#include "runtime/render/blend_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace appl::render::HWY_NAMESPACE {
namespace {

/// From 0 to 1.
struct Rgb {
  Floats red, green, blue;
};

template <int shift>
HWY_INLINE Floats level_of(Words pixels) {
  return hn::ConvertTo(FloatTag(), hn::BitCast(WholeTag(), channel_of<shift>(pixels)));
}
HWY_INLINE Rgb times(const Rgb& c, Floats share) {
  return {c.red * share, c.green * share, c.blue * share};
}
HWY_INLINE Rgb plus(const Rgb& c, Floats more) {
  return {c.red + more, c.green + more, c.blue + more};
}
HWY_INLINE Rgb levels_of(Words pixels) {
  return {level_of<16>(pixels), level_of<8>(pixels), level_of<0>(pixels)};
}
HWY_INLINE Floats least(const Rgb& c) { return hn::Min(c.red, hn::Min(c.green, c.blue)); }
HWY_INLINE Floats most(const Rgb& c) { return hn::Max(c.red, hn::Max(c.green, c.blue)); }
HWY_INLINE Floats above_zero(Floats divisor) { return hn::Max(divisor, floats(1e-6)); }
HWY_INLINE Floats luminosity(const Rgb& c) {
  return c.red * floats(0.3) + c.green * floats(0.59) + c.blue * floats(0.11);
}

/// Greyer too, if it must be to fit.
HWY_INLINE Rgb with_luminosity(const Rgb& colour, Floats wanted) {
  const Rgb tinge = plus(colour, hn::Neg(luminosity(colour)));
  const Floats room = hn::Min(wanted / above_zero(hn::Neg(least(tinge))),
                              (floats(1) - wanted) / above_zero(most(tinge)));
  return plus(times(tinge, hn::Min(room, floats(1))), wanted);
}

HWY_INLINE Rgb with_saturation_of(const Rgb& colour, const Rgb& model) {
  return times(plus(colour, hn::Neg(least(colour))),
               (most(model) - least(model)) / above_zero(most(colour) - least(colour)));
}

template <Blend mode>
HWY_INLINE Floats blended(Floats over, Floats under) {
  const Floats one = floats(1);
  if constexpr (mode == Blend::Multiply) return over * under;
  if constexpr (mode == Blend::Screen) return over + under - over * under;
  if constexpr (mode == Blend::Overlay) return blended<Blend::HardLight>(under, over);
  if constexpr (mode == Blend::Darken) return hn::Min(over, under);
  if constexpr (mode == Blend::Lighten) return hn::Max(over, under);
  if constexpr (mode == Blend::ColourDodge) return hn::Min(one, under / above_zero(one - over));
  if constexpr (mode == Blend::ColourBurn)
    return one - hn::Min(one, hn::IfThenElseZero(hn::Lt(under, floats(0.9999)), one - under) /
                                  above_zero(over));
  if constexpr (mode == Blend::HardLight)
    return hn::IfThenElse(hn::Le(over, floats(0.5)), (over + over) * under,
                          blended<Blend::Screen>(over + over - one, under));
  if constexpr (mode == Blend::SoftLight) {
    const Floats lifted = hn::IfThenElse(
        hn::Le(under, floats(0.25)),
        ((floats(16) * under - floats(12)) * under + floats(4)) * under, hn::Sqrt(under));
    return under + (over + over - one) * hn::IfThenElse(hn::Le(over, floats(0.5)),
                                                        under * (one - under), lifted - under);
  }
  if constexpr (mode == Blend::Difference) return hn::Abs(over - under);
  if constexpr (mode == Blend::Exclusion) return over + under - floats(2) * over * under;
}

template <Blend mode>
HWY_INLINE Rgb blended(const Rgb& over, const Rgb& under) {
  if constexpr (mode == Blend::Hue) {
    return with_luminosity(with_saturation_of(over, under), luminosity(under));
  } else if constexpr (mode == Blend::Saturation) {
    return with_luminosity(with_saturation_of(under, over), luminosity(under));
  } else if constexpr (mode == Blend::Colour) {
    return with_luminosity(over, luminosity(under));
  } else if constexpr (mode == Blend::Luminosity) {
    return with_luminosity(under, luminosity(over));
  } else {
    return {blended<mode>(over.red, under.red), blended<mode>(over.green, under.green),
            blended<mode>(over.blue, under.blue)};
  }
}

HWY_INLINE Words byte_of(Floats level, Floats most) { return rounded(clamped(level, most)); }

/// Both channels of each word, at most 255.
HWY_INLINE Words capped(Words sums) {
  const Words carries = sums & words(0x01000100);
  return even_channels(sums | (carries - hn::ShiftRight<8>(carries)));
}

template <Blend mode>
struct Blending {
  Words source;
  float opacity;

  HWY_INLINE Words operator()(Words pixels) const {
    if constexpr (mode == Blend::Add) {
      const Words faded = mix(source, rounded(floats(256 * opacity)), words(0), words(0));
      return capped(even_channels(faded) + even_channels(pixels)) |
             hn::ShiftLeft<8>(capped(odd_channels(faded) + odd_channels(pixels)));
    } else {
      const Floats own_alpha = level_of<24>(source), below = level_of<24>(pixels);
      const Rgb own = levels_of(source), under = levels_of(pixels);
      const Rgb mixed = blended<mode>(times(own, floats(1) / above_zero(own_alpha)),
                                      times(under, floats(1) / above_zero(below)));
      const Floats share = own_alpha * floats(opacity / 255);
      const Floats of_under = floats(1) - share, of_both = share * below;
      const Floats of_own = floats(opacity) - below * floats(opacity / 255);
      const Floats alpha = hn::Min(share * floats(255) + below * of_under, floats(255));
      return hn::ShiftLeft<24>(rounded(alpha)) |
             hn::ShiftLeft<16>(
                 byte_of(own.red * of_own + under.red * of_under + mixed.red * of_both, alpha)) |
             hn::ShiftLeft<8>(byte_of(
                 own.green * of_own + under.green * of_under + mixed.green * of_both, alpha)) |
             byte_of(own.blue * of_own + under.blue * of_under + mixed.blue * of_both, alpha);
    }
  }
};

template <Blend mode>
void blend_rows_by(const Surface surface, const Surface layer, float opacity) {
  for (int y = 0; y < surface.size.height; ++y) {
    for (int x = 0; x < surface.size.width; x += lanes()) {
      const Words source = hn::LoadU(WordTag(), layer.row(y) + x);
      if (!hn::AllTrue(WordTag(), hn::Eq(source, words(0))))
        update(surface.row(y) + x, surface.size.width - x, Blending<mode>{source, opacity});
    }
  }
}

template <std::size_t... modes>
constexpr auto blenders_for(std::index_sequence<modes...> /*modes*/) {
  return std::array{&blend_rows_by<static_cast<Blend>(modes + 1)>...};
}

}  // namespace

void blend_in_mode(const Surface& surface, const Surface& layer, float opacity, Blend mode) {
  static constexpr auto blenders =
      blenders_for(std::make_index_sequence<static_cast<std::size_t>(Blend::Add)>());
  blenders[static_cast<std::size_t>(mode) - 1](surface, layer, std::clamp(opacity, 0.0F, 1.0F));
}

}  // namespace appl::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace appl::render {

HWY_EXPORT(blend_in_mode);

void blend_layer(const Surface& surface, const Surface& layer, float opacity, Blend mode) {
  if (mode == Blend::Normal) return blend_layer(surface, layer, opacity);
  HWY_DYNAMIC_DISPATCH(blend_in_mode)(surface, layer, opacity, mode);
}

}  // namespace appl::render
#endif
