// Effects that change each pixel of a layer.
#include "runtime/render/effects.hpp"

#include <cmath>
#include <numeric>

#include "runtime/frame/extent.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/render/effects.cpp"
#include <hwy/foreach_target.h>

#include "runtime/render/blend_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace appl::render::HWY_NAMESPACE {
namespace {

/// Both channels of each word over 255, rounded.
HWY_INLINE Words over_255(Words products) {
  products = products + words(0x00800080);
  return odd_channels(products + odd_channels(products));
}

HWY_INLINE Words scaled(Words pixels, Words alpha) {
  return over_255(even_channels(pixels) * alpha) |
         hn::ShiftLeft<8>(over_255(odd_channels(pixels) * alpha));
}

struct Tint {
  Words colour;
  HWY_INLINE Words operator()(Words pixels) const { return scaled(colour, channel_of<24>(pixels)); }
};

struct Multiply {
  Words factors;
  HWY_INLINE Words operator()(Words pixels) const {
    const Words even = channel_of<0>(pixels) * channel_of<0>(factors) |
                       hn::ShiftLeft<16>(channel_of<16>(pixels) * channel_of<16>(factors));
    const Words odd = channel_of<8>(pixels) * channel_of<8>(factors) |
                      hn::ShiftLeft<16>(channel_of<24>(pixels) * channel_of<24>(factors));
    return over_255(even) | hn::ShiftLeft<8>(over_255(odd));
  }
};

struct Luminance {
  /// The weights of SVG's masks, in 256ths.
  HWY_INLINE Words operator()(Words pixels) const {
    return hn::ShiftLeft<24>(hn::ShiftRight<8>(channel_of<16>(pixels) * words(54) +
                                               channel_of<8>(pixels) * words(183) +
                                               channel_of<0>(pixels) * words(19) + words(128)));
  }
};

struct Cut {
  Words matte;
  HWY_INLINE Words operator()(Words pixels) const { return scaled(pixels, channel_of<24>(matte)); }
};

template <typename Change>
HWY_INLINE void change_pixels(const Surface layer, const Change change) {
  for (int y = 0; y < layer.size.height; ++y) {
    for (int x = 0; x < layer.size.width; x += lanes())
      update(layer.row(y) + x, layer.size.width - x, change);
  }
}

// A blur works in 16 bits, of which seven are a fraction. Two samples then fit in one sum.
using ShortTag = hn::CappedTag<std::uint16_t, 32>;
using ShortByteTag = hn::Rebind<std::uint8_t, ShortTag>;
using Shorts = hn::Vec<ShortTag>;
constexpr int fraction_bits = 7;
/// So many are summed side by side, since each sum must wait for its last step.
constexpr std::size_t abreast = 64;

/// For the pair of samples at each distance, in 65,536ths. The middle one counts as a pair.
std::vector<std::uint16_t> gaussian(double deviation) {
  std::vector<double> heights{0.5};
  for (int at = 1; at <= std::ceil(blur_reach * deviation); ++at)
    heights.push_back(std::exp(-at * at / (2 * deviation * deviation)));
  const double total = std::accumulate(heights.begin(), heights.end(), 0.0);
  std::vector<std::uint16_t> weights;
  for (const double height : heights)
    weights.push_back(static_cast<std::uint16_t>(std::lround(32768 * height / total)));
  weights[0] += 32768 - std::accumulate(weights.begin(), weights.end(), 0);
  return weights;
}

/// The weighted sum of the rows on both sides of `middle`. Their length is a multiple of `abreast`.
HWY_INLINE void sum_rows(const std::uint16_t* const* middle, std::span<const std::uint16_t> weights,
                         std::size_t count, std::uint16_t* sums) {
  const ShortTag tag;
  const std::size_t step = hn::Lanes(tag);
  for (std::size_t at = 0; at < count; at += 2 * step) {
    Shorts a = hn::Zero(tag), b = a;
    for (std::ptrdiff_t tap = 0; tap < std::ssize(weights); ++tap) {
      const Shorts weight = hn::Set(tag, weights[tap]);
      const std::uint16_t *one = middle[-tap] + at, *other = middle[tap] + at;
      a = a + hn::MulHigh(weight, hn::LoadU(tag, one) + hn::LoadU(tag, other));
      b = b + hn::MulHigh(weight, hn::LoadU(tag, one + step) + hn::LoadU(tag, other + step));
    }
    hn::StoreU(a, tag, sums + at);
    hn::StoreU(b, tag, sums + at + step);
  }
}

HWY_INLINE void widen(const std::uint8_t* bytes, std::size_t count, std::uint16_t* numbers) {
  const ShortTag tag;
  std::size_t at = 0;
  for (; at + hn::Lanes(tag) <= count; at += hn::Lanes(tag))
    hn::StoreU(
        hn::ShiftLeft<fraction_bits>(hn::PromoteTo(tag, hn::LoadU(ShortByteTag(), bytes + at))),
        tag, numbers + at);
  for (; at < count; ++at) numbers[at] = bytes[at] << fraction_bits;
}

/// `lost` makes up for what the sums have dropped.
HWY_INLINE void narrow(const std::uint16_t* numbers, std::size_t count, std::uint16_t lost,
                       std::uint8_t* bytes) {
  const ShortTag tag;
  const auto rounding = static_cast<std::uint16_t>(lost + (1 << fraction_bits) / 2);
  std::size_t at = 0;
  for (; at + hn::Lanes(tag) <= count; at += hn::Lanes(tag)) {
    const Shorts whole =
        hn::ShiftRight<fraction_bits>(hn::LoadU(tag, numbers + at) + hn::Set(tag, rounding));
    hn::StoreU(hn::DemoteTo(ShortByteTag(), hn::BitCast(hn::RebindToSigned<ShortTag>(), whole)),
               ShortByteTag(), bytes + at);
  }
  for (; at < count; ++at)
    bytes[at] = static_cast<std::uint8_t>((numbers[at] + rounding) >> fraction_bits);
}

}  // namespace

void blur_rows(const Surface& layer, Point deviation) {
  const std::vector<std::uint16_t> sideways = gaussian(deviation.x),
                                   upright = gaussian(deviation.y);
  const auto aside = static_cast<int>(sideways.size()) - 1,
             reach = static_cast<int>(upright.size()) - 1;
  const auto lost = static_cast<std::uint16_t>(std::min(aside + reach, 100) / 2);
  const int height = layer.size.height, kept = 2 * reach + 1;
  const std::size_t count = std::size_t{4} * layer.size.width;
  const std::size_t room = (count + abreast - 1) / abreast * abreast;
  // The rows within reach, blurred sideways, are kept in a ring.
  std::vector<std::uint16_t> ring(kept * room), padded(room + std::size_t{8} * aside), sums(room),
      clear(room);
  std::vector<const std::uint16_t*> shifted, around(kept);
  for (int tap = 0; tap <= 2 * aside; ++tap) shifted.push_back(&padded[std::size_t{4} * tap]);
  for (int next = 0; next < height + reach; ++next) {
    std::shift_left(around.begin(), around.end(), 1);
    if (next == 0) std::ranges::fill(around, clear.data());
    around.back() = clear.data();
    if (next < height) {
      std::uint16_t* row = &ring[next % kept * room];
      widen(reinterpret_cast<std::uint8_t*>(layer.row(next)), count,
            &padded[std::size_t{4} * aside]);
      sum_rows(&shifted[aside], sideways, room, row);
      around.back() = row;
    }
    if (next < reach) continue;
    sum_rows(&around[reach], upright, room, sums.data());
    narrow(sums.data(), count, lost, reinterpret_cast<std::uint8_t*>(layer.row(next - reach)));
  }
}

void tint_rows(const Surface& layer, std::uint32_t colour) {
  change_pixels(layer, Tint{words(colour)});
}
void multiply_rows(const Surface& layer, std::uint32_t factors) {
  change_pixels(layer, Multiply{words(factors)});
}
void weigh_rows(const Surface& layer) { change_pixels(layer, Luminance()); }

void cut_rows(const Surface& target, const Surface& source) {
  const Surface layer = target, matte = source;  // Copies, which no pixel can be part of.
  for (int y = 0; y < layer.size.height; ++y) {
    for (int x = 0; x < layer.size.width; x += lanes())
      update(layer.row(y) + x, layer.size.width - x, Cut{hn::LoadU(WordTag(), matte.row(y) + x)});
  }
}

}  // namespace appl::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace appl::render {

HWY_EXPORT(blur_rows);
HWY_EXPORT(tint_rows);
HWY_EXPORT(multiply_rows);
HWY_EXPORT(weigh_rows);
HWY_EXPORT(cut_rows);

void blur(const Surface& layer, Point deviation) {
  HWY_DYNAMIC_DISPATCH(blur_rows)(layer, deviation);
}
void tint(const Surface& layer, Colour colour) {
  HWY_DYNAMIC_DISPATCH(tint_rows)(layer, premultiplied(colour, 1));
}
void multiply(const Surface& layer, Colour colour) {
  HWY_DYNAMIC_DISPATCH(multiply_rows)(layer, premultiplied(colour, 1));
}
void luminance_to_alpha(const Surface& layer) { HWY_DYNAMIC_DISPATCH(weigh_rows)(layer); }
void cut_to_matte(const Surface& layer, const Surface& matte) {
  HWY_DYNAMIC_DISPATCH(cut_rows)(layer, matte);
}

}  // namespace appl::render
#endif
