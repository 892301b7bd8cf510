// Vectors of directions and places. It is included once for each instruction set.
#if defined(APPL_RENDER_WAYS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef APPL_RENDER_WAYS_INL
#undef APPL_RENDER_WAYS_INL
#else
#define APPL_RENDER_WAYS_INL
#endif

#include <hwy/highway.h>

#include "runtime/render/space/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace appl::render::space::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, Strip::spare>;
using Floats = hn::Vec<Tag>;

struct Ways {
  Floats x, y, z;
};

HWY_INLINE Floats all(double number) { return hn::Set(Tag(), static_cast<float>(number)); }
HWY_INLINE Ways load(const std::array<Spots::Column, 3>& columns, std::size_t at) {
  return {hn::LoadU(Tag(), &columns[0][at]), hn::LoadU(Tag(), &columns[1][at]),
          hn::LoadU(Tag(), &columns[2][at])};
}
HWY_INLINE Ways plus(const Ways& a, const Ways& b, Floats times) {
  return {hn::Add(a.x, hn::Mul(b.x, times)), hn::Add(a.y, hn::Mul(b.y, times)),
          hn::Add(a.z, hn::Mul(b.z, times))};
}
HWY_INLINE Floats product(const Ways& a, const Ways& b) {
  return hn::Add(hn::Add(hn::Mul(a.x, b.x), hn::Mul(a.y, b.y)), hn::Mul(a.z, b.z));
}
/// Not by the processor's estimate, which differs from one maker to another.
HWY_INLINE Ways of_length_one(const Ways& way) {
  const Floats factor = hn::Div(all(1), hn::Sqrt(hn::Max(product(way, way), all(FLT_MIN))));
  return {hn::Mul(way.x, factor), hn::Mul(way.y, factor), hn::Mul(way.z, factor)};
}
HWY_INLINE void store(const Ways& way, std::array<Spots::Column, 3>& columns, std::size_t at) {
  hn::StoreU(way.x, Tag(), &columns[0][at]);
  hn::StoreU(way.y, Tag(), &columns[1][at]);
  hn::StoreU(way.z, Tag(), &columns[2][at]);
}
HWY_INLINE Ways all(const Mesh::Vector& way) { return {all(way[0]), all(way[1]), all(way[2])}; }
HWY_INLINE Ways times(const Ways& way, Floats factor) {
  return {hn::Mul(way.x, factor), hn::Mul(way.y, factor), hn::Mul(way.z, factor)};
}
HWY_INLINE Ways all(Triple way) { return {all(way.x), all(way.y), all(way.z)}; }
HWY_INLINE Ways way_to_eye(const Lens& lens, const Ways& place) {
  return of_length_one(plus({all(0), all(0), all(lens.divisor(0))}, place, all(-lens.perspective)));
}

}  // namespace appl::render::space::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
