// Lambert's law, and Blinn's highlights.
#include "runtime/render/space/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/render/space/lighting.cpp"
#include <hwy/foreach_target.h>
// It must follow that.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace appl::render::space::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, 8>;
using Floats = hn::Vec<Tag>;

namespace {

struct Ways {
  Floats x, y, z;
};

HWY_INLINE Floats all(double number) { return hn::Set(Tag(), static_cast<float>(number)); }
HWY_INLINE Ways load(const std::array<Spots::Column, 3>& columns, std::size_t at) {
  return {hn::LoadU(Tag(), &columns[0][at]), hn::LoadU(Tag(), &columns[1][at]), hn::LoadU(Tag(), &columns[2][at])};
}
HWY_INLINE Ways plus(const Ways& a, const Ways& b, Floats times) {
  return {hn::Add(a.x, hn::Mul(b.x, times)), hn::Add(a.y, hn::Mul(b.y, times)), hn::Add(a.z, hn::Mul(b.z, times))};
}
HWY_INLINE Floats product(const Ways& a, const Ways& b) {
  return hn::Add(hn::Add(hn::Mul(a.x, b.x), hn::Mul(a.y, b.y)), hn::Mul(a.z, b.z));
}
/// Not by the processor's estimate, which differs from one maker to another.
HWY_INLINE Ways of_length_one(const Ways& way) {
  const Floats factor = hn::Div(all(1), hn::Sqrt(hn::Max(product(way, way), all(FLT_MIN))));
  return {hn::Mul(way.x, factor), hn::Mul(way.y, factor), hn::Mul(way.z, factor)};
}
HWY_INLINE void store_root(Floats share, Floats lit, Floats glint, float* to) {
  const Floats light = hn::Add(hn::Mul(share, lit), glint);
  hn::StoreU(hn::Sqrt(hn::Min(hn::IfThenElseZero(hn::Gt(light, all(0)), light), all(1))), Tag(), to);
}

}  // namespace

void light_spots(Spots& spots, std::span<const Lamp> lamps, float ambient, const Lens& lens) {
  constexpr int squarings = 6;
  for (std::size_t at = 0; at < spots.count; at += hn::Lanes(Tag())) {
    const Ways place = load(spots.place, at);
    const Ways normal = of_length_one(load(spots.normal, at));
    const Ways to_eye = of_length_one(plus({all(0), all(0), all(lens.divisor(0))}, place, all(-lens.perspective)));
    const Floats shine = hn::LoadU(Tag(), &spots.shine[at]);
    Ways lit{all(ambient), all(ambient), all(ambient)};
    Ways glint{all(0), all(0), all(0)};
    for (const Lamp& lamp : lamps) {
      Ways way{all(lamp.place[0]), all(lamp.place[1]), all(lamp.place[2])};
      Floats strength = hn::LoadU(Tag(), &lamp.unshaded[at]);
      if (!lamp.is_distant) {
        way = plus(way, place, all(-1));
        strength = hn::Div(strength, hn::Add(all(1), hn::Mul(all(lamp.falloff), product(way, way))));
        way = of_length_one(way);
      }
      const Ways power{all(lamp.power[0]), all(lamp.power[1]), all(lamp.power[2])};
      const Floats facing = hn::Max(product(normal, way), all(0));
      lit = plus(lit, power, hn::Mul(facing, strength));
      // Below a half it comes to nothing, by way of numbers so small that they are slow.
      Floats highlight = hn::Max(product(normal, of_length_one(plus(way, to_eye, all(1)))), all(0.5));
      for (int pass = 0; pass < squarings; ++pass) highlight = hn::Mul(highlight, highlight);
      const Floats seen = hn::Mul(hn::Min(hn::Mul(facing, all(4)), all(1)), hn::Mul(shine, strength));
      glint = plus(glint, power, hn::Mul(highlight, seen));
    }
    const Ways share = load(spots.light, at);
    store_root(share.x, lit.x, glint.x, &spots.light[0][at]);
    store_root(share.y, lit.y, glint.y, &spots.light[1][at]);
    store_root(share.z, lit.z, glint.z, &spots.light[2][at]);
  }
}

}  // namespace appl::render::space::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace appl::render::space {

HWY_EXPORT(light_spots);

void illuminate(Spots& spots, std::span<const Lamp> lamps, float ambient, const Lens& lens) { HWY_DYNAMIC_DISPATCH(light_spots)(spots, lamps, ambient, lens); }

}  // namespace appl::render::space
#endif
