// A pixel's coverage is how far its centre lies inside the edge, from a half outside to a half in.
#include <cmath>

#include "runtime/render/fast_paths.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/render/circles.cpp"
#include <hwy/foreach_target.h>

#include "runtime/render/brushes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace appl::render::HWY_NAMESPACE {

namespace {

/// Below this radius, finding the solid middle of each row costs more than it saves.
constexpr double small = 12;

HWY_INLINE Floats coverage(Floats reach, Floats run, Floats rise) {
  return clamped(hn::Sub(reach, hn::Sqrt(hn::Add(hn::Mul(run, run), hn::Mul(rise, rise)))),
                 floats(1));
}

HWY_INLINE void fill_small(const Surface surface, Point centre, double reach, const Brush brush) {
  const auto [width, height] = surface.size;
  const int top = first_past(centre.y - reach, height);
  const int bottom = first_past(centre.y + reach, height);
  const int end = first_past(centre.x + reach, width);
  for (int x = first_past(centre.x - reach, width); x < end; x += lanes()) {
    const Floats run = hn::Add(lane_numbers(), floats(x + 0.5 - centre.x));
    Floats rise = floats(top + 0.5 - centre.y);
    for (int y = top; y < bottom; ++y, rise = hn::Add(rise, floats(1)))
      brush.dab(surface, x, y, coverage(floats(reach), run, rise));
  }
}

template <typename AnyBrush>
HWY_INLINE void fill_large(const Surface surface, Point centre, double reach,
                           const AnyBrush brush) {
  const auto [width, height] = surface.size;
  const int bottom = first_past(centre.y + reach, height);
  for (int y = first_past(centre.y - reach, height); y < bottom; ++y) {
    const double rise = y + 0.5 - centre.y;
    const double half = std::sqrt(std::max(reach * reach - rise * rise, 0.0));
    const int end = first_past(centre.x + half, width);
    const double inner = (reach - 1) * (reach - 1) - rise * rise;
    const int solid_begin = inner > 0 ? first_past(centre.x - std::sqrt(inner), width) : end;
    const int solid_end = inner > 0 ? first_past(centre.x + std::sqrt(inner), width) : end;
    for (int x = first_past(centre.x - half, width); x < end; x += lanes()) {
      if (x >= solid_begin && solid_end - x >= lanes()) {
        const int count = (solid_end - x) / lanes() * lanes();
        brush.sweep(surface, x, y, count, 1);
        x += count - lanes();
        continue;
      }
      const Floats run = hn::Add(lane_numbers(), floats(x + 0.5 - centre.x));
      brush.dab(surface, x, y, coverage(floats(reach), run, floats(rise)));
    }
  }
}

}  // namespace

void fill_disc(const Surface& surface, Point centre, double radius, const Ink& ink) {
  // The ramp, being wider outside than in, covers a twelfth of π too much; this takes that back.
  const double reach = std::sqrt(radius * radius - 1.0 / 12) + 0.5;
  if (ink.pattern) return fill_large(surface, centre, reach, PatternBrush<GradientSource>(ink));
  radius < small ? fill_small(surface, centre, reach, Brush(ink.colour))
                 : fill_large(surface, centre, reach, Brush(ink.colour));
}

}  // namespace appl::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace appl::render {

HWY_EXPORT(fill_disc);

void fill_circle(const Surface& surface, Point centre, double radius, const Ink& ink) {
  HWY_DYNAMIC_DISPATCH(fill_disc)(surface, centre, radius, ink);
}

}  // namespace appl::render
#endif
