// Where each sample is and how it faces; then Lambert's law, and Blinn's highlights.
#include "runtime/render/space/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/render/space/lighting.cpp"
#include <hwy/foreach_target.h>
// These must follow that.
#include <hwy/highway.h>

#include "runtime/render/space/ways_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace appl::render::space::HWY_NAMESPACE {

namespace {

HWY_INLINE void store_root(Floats share, Floats lit, Floats glint, std::int32_t* to) {
  const Floats light = hn::Add(hn::Mul(share, lit), glint);
  const Floats root = hn::Sqrt(hn::Min(hn::IfThenElseZero(hn::Gt(light, all(0)), light), all(1)));
  hn::StoreU(hn::NearestInt(hn::Mul(root, all(Spots::steps))), hn::RebindToSigned<Tag>(), to);
}

/// From the middle of the pixel to a corner, before the division by its distance; and its normal.
struct Corner {
  HWY_INLINE Corner(const Spots& spots, std::size_t corner, std::size_t at, Floats middle_x,
                    Floats middle_y) {
    Floats nearness, divisor;
    hn::LoadInterleaved4(Tag(), &spots.corners[corner][at].x, x, y, nearness, divisor);
    hn::LoadInterleaved3(Tag(), spots.corner_normals[corner][at].data(), normal.x, normal.y,
                         normal.z);
    x = hn::Mul(hn::Sub(x, middle_x), divisor);
    y = hn::Mul(hn::Sub(y, middle_y), divisor);
  }

  Floats x, y;
  Ways normal;
};
HWY_INLINE Floats area(const Corner& a, const Corner& b) {
  return hn::Sub(hn::Mul(a.x, b.y), hn::Mul(b.x, a.y));
}

}  // namespace

void locate_spots(Spots& spots, const Camera& camera) {
  const Transform& back = camera.back;
  for (std::size_t at = 0; at < spots.count; at += hn::Lanes(Tag())) {
    const Floats x = hn::LoadU(Tag(), &spots.x[at]);
    const Floats y = hn::LoadU(Tag(), &spots.y[at]);
    const Floats nearness = hn::LoadU(Tag(), &spots.nearness[at]);
    const Floats divisor =
        hn::Div(all(camera.lens.distance),
                hn::Add(all(1), hn::Mul(nearness, all(camera.lens.perspective))));
    const Ways pixel{x, y, all(1)};
    const Ways divided{product(pixel, {all(back.xx), all(back.xy), all(back.dx)}),
                       product(pixel, {all(back.yx), all(back.yy), all(back.dy)}), nearness};
    store(plus({all(0), all(0), all(-camera.lens.distance)}, divided, divisor), spots.place, at);

    const Floats middle_x = hn::Add(hn::Floor(x), all(0.5));
    const Floats middle_y = hn::Add(hn::Floor(y), all(0.5));
    const Corner a(spots, 0, at, middle_x, middle_y), b(spots, 1, at, middle_x, middle_y),
        c(spots, 2, at, middle_x, middle_y);
    const Ways areas{area(b, c), area(c, a), area(a, b)};
    const Floats whole = hn::Add(hn::Add(areas.x, areas.y), areas.z);
    // The middle of the pixel may be just off the face. The sign says which side of it shows.
    const Ways shares = times(areas, hn::Div(all(1), whole));
    const Floats least = all(1e-6);
    const Ways own =
        plus(plus(times(a.normal, hn::Max(shares.x, least)), b.normal, hn::Max(shares.y, least)),
             c.normal, hn::Max(shares.z, least));
    const Ways turned =
        plus(plus(times(all(spots.to_normal[0]), own.x), all(spots.to_normal[1]), own.y),
             all(spots.to_normal[2]), own.z);
    store(of_length_one(times(turned, hn::CopySign(all(1), whole))), spots.normal, at);
  }
}

void light_spots(Spots& spots, std::span<const Lamp> lamps, float ambient, const Lens& lens) {
  // A highlight is the 64th power of a cosine. Below this square of it, it is too faint to see.
  constexpr int squarings = 5;
  constexpr double least_square = 0.72;
  for (std::size_t at = 0; at < spots.count; at += hn::Lanes(Tag())) {
    const Ways place = load(spots.place, at);
    const Ways normal = load(spots.normal, at);
    const Ways to_eye = way_to_eye(lens, place);
    const Floats shine = all(spots.shine);
    Ways lit{all(ambient), all(ambient), all(ambient)};
    Ways glint{all(0), all(0), all(0)};
    for (const Lamp& lamp : lamps) {
      Ways way = all(lamp.place);
      Floats strength = hn::LoadU(Tag(), &lamp.unshaded[at]);
      if (!lamp.is_distant) {
        way = plus(way, place, all(-1));
        strength =
            hn::Div(strength, hn::Add(all(1), hn::Mul(all(lamp.falloff), product(way, way))));
        way = of_length_one(way);
      }
      const Ways power = all(lamp.power);
      const Floats facing = hn::Max(product(normal, way), all(0));
      lit = plus(lit, power, hn::Mul(facing, strength));
      const Ways halfway = plus(way, to_eye, all(1));
      const Floats rise = hn::Max(product(normal, halfway), all(0));
      const Floats whole = hn::Max(product(halfway, halfway), all(FLT_MIN));
      const auto glints = hn::Gt(hn::Mul(rise, rise), hn::Mul(whole, all(least_square)));
      if (spots.shine == 0 || hn::AllFalse(Tag(), glints)) continue;
      Floats highlight = hn::IfThenElseZero(glints, hn::Div(hn::Mul(rise, rise), whole));
#pragma GCC unroll 5
      for (int pass = 0; pass < squarings; ++pass) highlight = hn::Mul(highlight, highlight);
      const Floats seen =
          hn::Mul(hn::Min(hn::Mul(facing, all(4)), all(1)), hn::Mul(shine, strength));
      glint = plus(glint, power, hn::Mul(highlight, seen));
    }
    const Ways share = load(spots.share, at);
    store_root(share.x, lit.x, glint.x, &spots.root[0][at]);
    store_root(share.y, lit.y, glint.y, &spots.root[1][at]);
    store_root(share.z, lit.z, glint.z, &spots.root[2][at]);
  }
}

}  // namespace appl::render::space::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace appl::render::space {

HWY_EXPORT(locate_spots);
HWY_EXPORT(light_spots);

void locate(Spots& spots, const Camera& camera) {
  HWY_DYNAMIC_DISPATCH(locate_spots)(spots, camera);
}

void illuminate(Spots& spots, std::span<const Lamp> lamps, float ambient, const Lens& lens) {
  HWY_DYNAMIC_DISPATCH(light_spots)(spots, lamps, ambient, lens);
}

}  // namespace appl::render::space
#endif
