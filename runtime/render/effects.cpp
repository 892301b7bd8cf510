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

using WholeTag = hn::RebindToSigned<FloatTag>;
using ByteTag = hn::Rebind<std::uint8_t, FloatTag>;

/// Both channels of each word over 255, rounded.
HWY_INLINE Words over_255(Words products) {
  products = products + words(0x00800080);
  return odd_channels(products + odd_channels(products));
}

HWY_INLINE Words scaled(Words pixels, Words alpha) {
  return over_255(even_channels(pixels) * alpha) |
         hn::ShiftLeft<8>(over_255(odd_channels(pixels) * alpha));
}

template <int shift>
HWY_INLINE Words channel_of(Words pixels) {
  return hn::ShiftRight<shift>(pixels) & words(255);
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

std::vector<float> gaussian(double deviation) {
  const auto reach = static_cast<int>(std::ceil(blur_reach * deviation));
  std::vector<float> weights;
  for (int at = -reach; at <= reach; ++at)
    weights.push_back(
        at == 0 ? 1 : static_cast<float>(std::exp(-at * at / (2 * deviation * deviation))));
  const float total = std::accumulate(weights.begin(), weights.end(), 0.0F);
  for (float& weight : weights) weight /= total;
  return weights;
}

/// So many floats are summed side by side, since each sum must wait for its last step.
constexpr std::size_t abreast = std::size_t{4} * Tiles::side;

/// The weighted sum of some rows, whose length is a multiple of `abreast`.
HWY_INLINE void sum_rows(std::span<const float* const> rows, const float* weights,
                         std::size_t count, float* sums) {
  const FloatTag tag;
  const auto step = static_cast<std::size_t>(lanes());
  for (std::size_t at = 0; at < count; at += 4 * step) {
    Floats a = floats(0), b = a, c = a, d = a;
    for (std::size_t tap = 0; tap < rows.size(); ++tap) {
      const Floats weight = hn::Set(tag, weights[tap]);
      a = a + weight * hn::LoadU(tag, rows[tap] + at);
      b = b + weight * hn::LoadU(tag, rows[tap] + at + step);
      c = c + weight * hn::LoadU(tag, rows[tap] + at + 2 * step);
      d = d + weight * hn::LoadU(tag, rows[tap] + at + 3 * step);
    }
    hn::StoreU(a, tag, sums + at);
    hn::StoreU(b, tag, sums + at + step);
    hn::StoreU(c, tag, sums + at + 2 * step);
    hn::StoreU(d, tag, sums + at + 3 * step);
  }
}

HWY_INLINE void widen(const std::uint8_t* bytes, std::size_t count, float* numbers) {
  std::size_t at = 0;
  for (; at + lanes() <= count; at += lanes())
    hn::StoreU(
        hn::ConvertTo(FloatTag(), hn::PromoteTo(WholeTag(), hn::LoadU(ByteTag(), bytes + at))),
        FloatTag(), numbers + at);
  std::copy(bytes + at, bytes + count, numbers + at);
}

HWY_INLINE void narrow(const float* numbers, std::size_t count, std::uint8_t* bytes) {
  constexpr float rounding = 0.5F;
  std::size_t at = 0;
  for (; at + lanes() <= count; at += lanes()) {
    const auto whole =
        hn::ConvertTo(WholeTag(), hn::LoadU(FloatTag(), numbers + at) + floats(rounding));
    hn::StoreU(hn::DemoteTo(ByteTag(), whole), ByteTag(), bytes + at);
  }
  for (; at < count; ++at) bytes[at] = static_cast<std::uint8_t>(numbers[at] + rounding);
}

}  // namespace

void blur_rows(const Surface& layer, Point deviation) {
  const std::vector<float> sideways = gaussian(deviation.x);
  const std::vector<float> weights = gaussian(deviation.y);
  const auto reach = static_cast<int>(weights.size() / 2);
  const int height = layer.size.height;
  const std::size_t count = std::size_t{4} * layer.size.width;
  const std::size_t room = (count + abreast - 1) / abreast * abreast;
  // The rows within reach, blurred sideways, are kept in a ring.
  std::vector<float> ring(weights.size() * room), padded(room + 4 * sideways.size()), sums(room);
  std::vector<const float*> shifted, above_and_below;
  for (std::size_t tap = 0; tap < sideways.size(); ++tap) shifted.push_back(&padded[4 * tap]);
  for (int next = 0; next < height + reach; ++next) {
    if (next < height) {
      widen(reinterpret_cast<std::uint8_t*>(layer.row(next)), count,
            &padded[4 * (sideways.size() / 2)]);
      sum_rows(shifted, sideways.data(), room, &ring[next % weights.size() * room]);
    }
    const int y = next - reach;
    if (y < 0) continue;
    const int first = std::max(y - reach, 0);
    above_and_below.clear();
    for (int source = first; source <= std::min(next, height - 1); ++source)
      above_and_below.push_back(&ring[source % weights.size() * room]);
    sum_rows(above_and_below, &weights[first - y + reach], room, sums.data());
    narrow(sums.data(), count, reinterpret_cast<std::uint8_t*>(layer.row(y)));
  }
}

void tint_rows(const Surface& layer, std::uint32_t colour) {
  change_pixels(layer, Tint{words(colour)});
}
void multiply_rows(const Surface& layer, std::uint32_t factors) {
  change_pixels(layer, Multiply{words(factors)});
}
void weigh_rows(const Surface& layer) { change_pixels(layer, Luminance()); }

void cut_rows(const Surface& layer, const Surface& matte) {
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
