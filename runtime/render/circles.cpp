// Highway compiles this file once for each instruction set, and picks one when the program runs.
#include "runtime/render/circles.hpp"

#include <array>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/render/circles.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace appl::render::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, 8>;
using Words = hn::RebindToSigned<Floats>;

/// One channel of "source over", where `source` is that channel's full value from 0 to 255.
template <int shift>
HWY_INLINE hn::Vec<Words> blend_channel(hn::Vec<Words> pixels, float source,
                                        hn::Vec<Floats> alpha) {
  const auto old =
      hn::ConvertTo(Floats(), hn::And(hn::ShiftRight<shift>(pixels), hn::Set(Words(), 255)));
  return hn::ShiftLeft<shift>(
      hn::NearestInt(hn::Add(old, hn::Mul(hn::Sub(hn::Set(Floats(), source), old), alpha))));
}

/// A pixel's coverage is how far its centre lies inside the edge, from a half outside to a half in.
void fill_circle_rows(const Surface& image, Point centre, double radius, Colour colour) {
  const int lanes = static_cast<int>(hn::Lanes(Floats()));
  const int width = image.size.width;
  // The ramp, being wider outside than in, covers a twelfth of π too much; this takes that back.
  const double reach = std::sqrt(radius * radius - 1.0 / 12) + 0.5;
  const auto clamped = [](double at, int size) {
    return static_cast<int>(std::clamp(at, 0.0, static_cast<double>(size)));
  };
  const auto edge = hn::Set(Floats(), static_cast<float>(reach));

  for (int y = clamped(centre.y - reach, image.size.height);
       y < clamped(centre.y + reach + 1, image.size.height); ++y) {
    const double rise = y + 0.5 - centre.y;
    if (std::abs(rise) >= reach) continue;
    const double half = std::sqrt(reach * reach - rise * rise);
    const auto rise_squared = hn::Set(Floats(), static_cast<float>(rise * rise));
    auto* row = reinterpret_cast<std::int32_t*>(image.row(y));
    const int end = clamped(centre.x + half + 1, width);
    for (int x = clamped(centre.x - half, width); x < end; x += lanes) {
      const auto run = hn::Iota(Floats(), static_cast<float>(x + 0.5 - centre.x));
      const auto inside = hn::Sub(edge, hn::Sqrt(hn::Add(hn::Mul(run, run), rise_squared)));
      const auto alpha = hn::Mul(hn::Min(hn::Max(inside, hn::Zero(Floats())), hn::Set(Floats(), 1)),
                                 hn::Set(Floats(), colour.alpha));

      std::array<std::int32_t, 8> spare;  // Stands in for the pixels where the row ends.
      const bool whole = x + lanes <= width;
      std::int32_t* at = whole ? row + x : spare.data();
      if (!whole) {
        spare.fill(0);
        std::copy(row + x, row + width, at);
      }
      const auto pixels = hn::LoadU(Words(), at);
      hn::StoreU(hn::Or(hn::Or(blend_channel<24>(pixels, 255, alpha),
                               blend_channel<16>(pixels, colour.red * 255, alpha)),
                        hn::Or(blend_channel<8>(pixels, colour.green * 255, alpha),
                               blend_channel<0>(pixels, colour.blue * 255, alpha))),
                 Words(), at);
      if (!whole) std::copy_n(at, width - x, row + x);
    }
  }
}

}  // namespace appl::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace appl::render {

HWY_EXPORT(fill_circle_rows);

void fill_circle(const Surface& image, Point centre, double radius, Colour colour) {
  HWY_DYNAMIC_DISPATCH(fill_circle_rows)(image, centre, radius, colour);
}

}  // namespace appl::render
#endif
