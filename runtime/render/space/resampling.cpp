// Takes a card's pixels from its image.
#include "runtime/render/space/card_images.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/render/space/resampling.cpp"
#include <hwy/foreach_target.h>
// These must follow that.
#include <hwy/highway.h>

#include "runtime/render/space/ways_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace appl::render::space::HWY_NAMESPACE {

void warp_pixels(const Lookup& lookup, int left, int top, const Pixels& pixels) {
  constexpr hn::RebindToSigned<Tag> whole;
  using Wholes = hn::Vec<decltype(whole)>;
  const int width = lookup.image->size.width, height = lookup.image->size.height;
  const auto* texels = reinterpret_cast<const std::int32_t*>(lookup.image->pixels.data());
  const std::ptrdiff_t last_pair = std::ptrdiff_t{width} * (height - 2);
  auto* next = static_cast<std::int32_t*>(pixels.data);
  const Wholes even = hn::Set(whole, 0x00FF00FF);
  const auto between = [&](Wholes a, Wholes b, Wholes share) HWY_ATTR {
    const auto sum = [&](Wholes x, Wholes y) HWY_ATTR {
      const Wholes first = hn::And(x, even);
      return hn::Add(hn::Add(hn::ShiftLeft<8>(first), hn::Set(whole, 0x00800080)),
                     hn::Mul(hn::Sub(hn::And(y, even), first), share));
    };
    return hn::Or(hn::And(hn::ShiftRight<8>(sum(a, b)), even),
                  hn::AndNot(even, sum(hn::ShiftRight<8>(a), hn::ShiftRight<8>(b))));
  };
  const double middle_divisor =
      std::abs(lookup.to_image({left + 0.5, top + 0.5, 1}).z) + norm(lookup.to_image.x) * 1e-9;
  const Placing map = scaling(Triple{256, 256, 1} * (1 / middle_divisor)) * lookup.to_image;
  for (int row = 0; row < pixels.size.height; ++row) {
    const auto index_in = [&](int own_row) {
      const Triple place =
          lookup.to_image({left + pixels.size.width / 2.0, top + own_row + 0.5, 1});
      return std::floor(place.y / place.z) * width + place.x / place.z;
    };
    // The image is too large for the cache, so the texels of a later row are sent for.
    const double onward = index_in(row + 2) - index_in(row);
    const auto ahead = std::abs(onward) < 1e9 ? static_cast<std::ptrdiff_t>(onward) : 0;
    const Ways start = all(map({left + 0.5, top + row + 0.5, 1}));
    for (int column = 0; column < pixels.size.width;
         column += hn::MaxLanes(Tag()), next += hn::MaxLanes(Tag())) {
      const Ways place = plus(start, all(map.x), hn::Iota(Tag(), static_cast<float>(column)));
      const Floats x = hn::Div(place.x, place.z), y = hn::Div(place.y, place.z);
      const auto is_inside = hn::And(hn::And(hn::Gt(hn::Min(hn::Min(x, y), place.z), all(0)),
                                             hn::Lt(x, all(256 * (width - 2)))),
                                     hn::Lt(y, all(256 * (height - 2))));
      if (hn::AllFalse(Tag(), is_inside)) continue;
      const Wholes across = hn::NearestInt(hn::IfThenElseZero(is_inside, x)),
                   down = hn::NearestInt(hn::IfThenElseZero(is_inside, y));
      const Wholes index = hn::Add(hn::Mul(hn::ShiftRight<8>(down), hn::Set(whole, width)),
                                   hn::ShiftRight<8>(across));
      const std::ptrdiff_t later =
          std::clamp<std::ptrdiff_t>(hn::GetLane(index) + ahead, 0, last_pair);
      __builtin_prefetch(texels + later);
      __builtin_prefetch(texels + later + width);
      const auto in_row = [&](const std::int32_t* first) HWY_ATTR {
        return between(hn::GatherIndex(whole, first, index),
                       hn::GatherIndex(whole, first + 1, index),
                       hn::And(across, hn::Set(whole, 255)));
      };
      hn::StoreU(hn::IfThenElseZero(hn::RebindMask(whole, is_inside),
                                    between(in_row(texels), in_row(texels + width),
                                            hn::And(down, hn::Set(whole, 255)))),
                 whole, next);
    }
  }
}

}  // namespace appl::render::space::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace appl::render::space {

HWY_EXPORT(warp_pixels);

void resample(const Lookup& lookup, int left, int top, const Pixels& pixels) {
  if (!lookup.is_aligned) return HWY_DYNAMIC_DISPATCH(warp_pixels)(lookup, left, top, pixels);
  const Image& image = *lookup.image;
  const Triple first = lookup.to_image({left + 0.5, top + 0.5, 1});
  const auto x = static_cast<std::ptrdiff_t>(std::round(first.x)),
             y = static_cast<std::ptrdiff_t>(std::round(first.y));
  const std::ptrdiff_t begin = std::max<std::ptrdiff_t>(-x, 0),
                       end = std::min<std::ptrdiff_t>(pixels.size.width, image.size.width - x);
  for (std::ptrdiff_t row = 0; row < pixels.size.height && begin < end; ++row) {
    if (y + row >= 0 && y + row < image.size.height)
      std::copy_n(&image.pixels[(y + row) * image.size.width + x + begin], end - begin,
                  static_cast<std::uint32_t*>(pixels.data) + row * pixels.size.width + begin);
  }
}

}  // namespace appl::render::space
#endif
