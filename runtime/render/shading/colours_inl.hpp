// The steps of a shader that convert colours. They work in floats, of which twice as many fit in a
// vector. Highway includes this once for each instruction set.
#if defined(APPL_SHADING_COLOURS) == defined(HWY_TARGET_TOGGLE)
#ifdef APPL_SHADING_COLOURS
#undef APPL_SHADING_COLOURS
#else
#define APPL_SHADING_COLOURS
#endif

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include <numbers>

#include "runtime/render/shading/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace appl::render::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using WideTag = hn::CappedTag<double, Lanes::narrow>;
using Wide = hn::Vec<WideTag>;
using ShortTag = hn::CappedTag<float, 2 * Lanes::narrow>;
using Short = hn::Vec<ShortTag>;
using Three = std::array<Short, 3>;

HWY_INLINE Wide wide(double number) { return hn::Set(WideTag(), number); }
HWY_INLINE Short brief(double number) { return hn::Set(ShortTag(), static_cast<float>(number)); }

/// From 0 to 1. What is not a number becomes 0.
template <typename Tag>
HWY_INLINE hn::Vec<Tag> clamped(Tag tag, hn::Vec<Tag> value) {
  return hn::Min(hn::IfThenElseZero(hn::Gt(value, hn::Zero(tag)), value), hn::Set(tag, 1));
}

struct ShortLanes {
  HWY_ALIGN float all[lane_count];

  /// An angle loses its whole turns first, which a float could not do.
  HWY_INLINE void take(Lanes::Operand from, bool is_angle = false) {
    const hn::Rebind<float, WideTag> halves;
    constexpr double turn = 2 * std::numbers::pi;
    for (std::size_t at = 0; at < lane_count; at += hn::Lanes(WideTag())) {
      Wide value = hn::Load(WideTag(), from.at(at));
      if (is_angle) value = value - hn::Round(value * wide(1 / turn)) * wide(turn);
      hn::Store(hn::DemoteTo(halves, value), halves, all + at);
    }
  }
  HWY_INLINE void give(double* to) const {
    const hn::Rebind<float, WideTag> halves;
    for (std::size_t at = 0; at < lane_count; at += hn::Lanes(WideTag()))
      hn::Store(hn::PromoteTo(WideTag(), hn::Load(halves, all + at)), WideTag(), to + at);
  }
};

/// Its coefficients start with that of the highest power.
template <std::size_t count>
HWY_INLINE Short polynomial(Short x, const std::array<double, count>& coefficients) {
  Short sum = brief(coefficients[0]);
#pragma GCC unroll 16
  for (std::size_t at = 1; at < count; ++at) sum = sum * x + brief(coefficients[at]);
  return sum;
}

HWY_INLINE Three times(const std::array<double, 9>& m, const Three& v) {
  return {v[0] * brief(m[0]) + v[1] * brief(m[1]) + v[2] * brief(m[2]),
          v[0] * brief(m[3]) + v[1] * brief(m[4]) + v[2] * brief(m[5]),
          v[0] * brief(m[6]) + v[1] * brief(m[7]) + v[2] * brief(m[8])};
}

/// sRGB's curve, fitted in the root of the light to within a thirtieth of a level.
HWY_INLINE Short encoded(Short light) {
  light = clamped(ShortTag(), light);
  const Short curve = polynomial(
      hn::Sqrt(light), std::array{-2.42502133, 11.47014909, -23.10677264, 25.96920600, -17.99719845,
                                  8.13700529, -2.63939961, 1.63594974, -0.04395781});
  return hn::IfThenElse(hn::Le(light, brief(0.0031308)), light * brief(12.92), curve);
}

HWY_INLINE Short raised(Short positive, double power) {
  const ShortTag tag;
  return hn::Exp(tag, hn::Log(tag, hn::Max(positive, brief(1e-30))) * brief(power));
}

HWY_INLINE Short light_of(Short channel) {
  return hn::IfThenElse(hn::Le(channel, brief(0.04045)), channel * brief(1 / 12.92),
                        raised((channel + brief(0.055)) * brief(1 / 1.055), 2.4));
}

// The matrices are those of runtime/frame/colour.cpp.
struct FromOklab {
  HWY_INLINE Three operator()(const Three& lab) const {
    const Three roots = times({1, 0.3963377774, 0.2158037573, 1, -0.1055613458, -0.0638541728, 1,
                               -0.0894841775, -1.2914855480},
                              lab);
    const Three light =
        times({4.0767416621, -3.3077115913, 0.2309699292, -1.2684380046, 2.6097574011,
               -0.3413193965, -0.0041960863, -0.7034186147, 1.7076147010},
              {roots[0] * roots[0] * roots[0], roots[1] * roots[1] * roots[1],
               roots[2] * roots[2] * roots[2]});
    return {encoded(light[0]), encoded(light[1]), encoded(light[2])};
  }
};

struct ToOklab {
  HWY_INLINE Three operator()(const Three& rgb) const {
    const Three cones = times({0.4122214708, 0.5363325363, 0.0514459929, 0.2119034982, 0.6806995451,
                               0.1073969566, 0.0883024619, 0.2817188376, 0.6299787005},
                              {light_of(rgb[0]), light_of(rgb[1]), light_of(rgb[2])});
    return times({0.2104542553, 0.7936177850, -0.0040720468, 1.9779984951, -2.4285922050,
                  0.4505937099, 0.0259040371, 0.7827717662, -0.8086757660},
                 {raised(cones[0], 1.0 / 3), raised(cones[1], 1.0 / 3), raised(cones[2], 1.0 / 3)});
  }
};

struct FromOklch {
  /// The hue is within half a turn of 0, so Taylor's series for half of it are short.
  HWY_INLINE Three operator()(const Three& lch) const {
    const Short half = lch[2] * brief(0.5);
    const Short square = half * half;
    const Short sine =
        half * polynomial(square, std::array{1.0 / 362880, -1.0 / 5040, 1.0 / 120, -1.0 / 6, 1.0});
    const Short cosine =
        polynomial(square, std::array{1.0 / 40320, -1.0 / 720, 1.0 / 24, -0.5, 1.0});
    return FromOklab()(
        {lch[0], lch[1] * (brief(1) - brief(2) * sine * sine), lch[1] * brief(2) * sine * cosine});
  }
};

struct FromHsl {
  HWY_INLINE Three operator()(const Three& hsl) const {
    const Short reach = hsl[1] * hn::Min(hsl[2], brief(1) - hsl[2]);
    Three rgb;
    for (int at = 0; at < 3; ++at) {
      const Short turn = brief(at == 0 ? 0 : 12 - 4 * at) + hsl[0] * brief(6 / std::numbers::pi);
      const Short twelfths = turn - brief(12) * hn::Floor(turn * brief(1.0 / 12));
      const Short edge = hn::Min(twelfths - brief(3), brief(9) - twelfths);
      rgb[at] = clamped(ShortTag(), hsl[2] - reach * hn::Clamp(edge, brief(-1), brief(1)));
    }
    return rgb;
  }
};

/// `hue` says which of the three is an angle, if any is.
template <typename Conversion>
HWY_INLINE void convert(const Lanes& lanes, const Shader::Step& step, int hue = -1) {
  std::array<ShortLanes, 3> parts;
  for (int part = 0; part < 3; ++part) parts[part].take(lanes.read(step.in[part]), part == hue);
  for (std::size_t at = 0; at < lane_count; at += hn::Lanes(ShortTag())) {
    const Three result = Conversion()({hn::Load(ShortTag(), parts[0].all + at),
                                       hn::Load(ShortTag(), parts[1].all + at),
                                       hn::Load(ShortTag(), parts[2].all + at)});
    for (int part = 0; part < 3; ++part) hn::Store(result[part], ShortTag(), parts[part].all + at);
  }
  for (int part = 0; part < 3; ++part) parts[part].give(lanes.wide(step.out[part]));
}

HWY_INLINE void pack(const Lanes& lanes, Colour tint, TileColours& colours) {
  const hn::RebindToSigned<ShortTag> whole;
  const hn::RebindToUnsigned<ShortTag> words;
  std::array<ShortLanes, 4> parts;
  for (int part = 0; part < 4; ++part) parts[part].take(lanes.read(lanes.shader.colour[part]));
  for (std::size_t at = 0; at < lane_count; at += hn::Lanes(ShortTag())) {
    const Short alpha = hn::Load(ShortTag(), parts[3].all + at) * brief(65535 * tint.alpha);
    const std::array channels{hn::Load(ShortTag(), parts[2].all + at) * brief(tint.blue) * alpha,
                              hn::Load(ShortTag(), parts[1].all + at) * brief(tint.green) * alpha,
                              hn::Load(ShortTag(), parts[0].all + at) * brief(tint.red) * alpha,
                              alpha};
    std::array<hn::Vec<decltype(words)>, 4> rounded;
    for (int part = 0; part < 4; ++part) {
      const auto is_some = hn::Gt(channels[part], brief(0));
      const Short channel = hn::IfThenElseZero(is_some, hn::Min(channels[part], alpha));
      rounded[part] = hn::BitCast(words, hn::ConvertTo(whole, channel + brief(0.5)));
    }
    hn::StoreInterleaved2(hn::Or(rounded[0], hn::ShiftLeft<16>(rounded[1])),
                          hn::Or(rounded[2], hn::ShiftLeft<16>(rounded[3])), words,
                          reinterpret_cast<std::uint32_t*>(&colours[4 * at]));
  }
}

}  // namespace appl::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
