// The inner loops of terrain: colouring the corners of a patch, and painting its squares.
#include "runtime/render/space/ground_kernels.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/render/space/ground_kernels.cpp"
#include <hwy/foreach_target.h>
// These must follow that.
#include <hwy/highway.h>

#include "runtime/render/space/ways_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace appl::render::space::HWY_NAMESPACE {
namespace {

using Whole = hn::RebindToSigned<Tag>;
using Wholes = hn::Vec<Whole>;
constexpr int lanes = static_cast<int>(hn::MaxLanes(Tag()));

HWY_INLINE Floats held(Floats number, double low, double high) {
  return hn::Min(hn::IfThenElse(hn::Gt(number, all(low)), number, all(low)), all(high));
}
HWY_INLINE Ways between(const Ways& from, const Ways& to, Floats share) {
  return plus(times(from, hn::Sub(all(1), share)), to, share);
}
HWY_INLINE Ways applied(const Placing& map, Floats x, Floats y, Floats z) {
  return plus(plus(times(all(map.x), x), all(map.z), z), all(map.y), y);
}

HWY_INLINE Ways colour_of_ground(const GroundLook& look, Floats height, Floats slope_x,
                                 Floats slope_z) {
  const Floats across = hn::Mul(slope_x, all(look.steepening.x));
  const Floats along = hn::Mul(slope_z, all(look.steepening.y));
  // Snow and grass reach farther on one side of a hill, which also keeps their edges ragged.
  const Floats shade = hn::Mul(hn::Sub(height, all(look.shore)), all(look.rate));
  const Floats shifted =
      hn::Mul(shade, hn::Add(all(1), hn::Mul(held(hn::Add(across, along), -1, 1), all(0.12))));
  const Wholes index = hn::NearestInt(hn::Mul(held(shifted, 0, 1), all(GroundLook::shades - 1)));
  const Ways level{hn::GatherIndex(Tag(), look.palette[0].data(), index),
                   hn::GatherIndex(Tag(), look.palette[1].data(), index),
                   hn::GatherIndex(Tag(), look.palette[2].data(), index)};
  const Floats steep = hn::Sqrt(hn::Add(hn::Mul(across, across), hn::Mul(along, along)));
  const Floats bare = held(hn::Sub(hn::Mul(steep, all(2.5 / look.cliff_start)), all(2)), 0, 1);
  return between(level, all(look.cliff), hn::Mul(bare, all(look.cliff_share)));
}

/// It shows the sky where it is seen at a slant.
HWY_INLINE Ways colour_of_water(const GroundLook& look, Floats height, Floats facing) {
  const Floats depth =
      hn::Max(hn::Mul(hn::Sub(all(look.water), height), all(24 * look.rate)), all(0));
  const Ways own =
      between(all(look.deeps), all(look.shallows),
              hn::Div(all(1), hn::Add(all(1), hn::Mul(depth, hn::Add(depth, all(1))))));
  const Floats slant = hn::Sub(all(1), hn::Abs(facing));
  const Floats square = hn::Mul(slant, slant);
  return between(own, all(look.sky), hn::Mul(hn::Mul(square, square), hn::Mul(square, all(0.7))));
}

/// e^-x, to within a thousandth.
HWY_INLINE Floats decay(Floats x) {
  constexpr int squarings = 5;
  const Floats part = hn::Mul(held(x, 0, 20), all(1.0 / 32));
  Floats result =
      hn::Div(all(1), hn::Add(all(1), hn::Mul(part, hn::Add(all(1), hn::Mul(part, all(0.5))))));
  for (int pass = 0; pass < squarings; ++pass) result = hn::Mul(result, result);
  return result;
}

/// One triangle of each of a vector of squares. At an offset from their first corner, `side` and
/// `diagonal` give how far along each of those a place is.
struct Halves {
  using Column = std::array<float, lanes>;

  /// Gives twice its area.
  HWY_INLINE Floats set(const Ways& to_corner, const Ways& to_opposite) {
    // In pixels. The triangles overlap by this, so that no rounding can leave a gap.
    constexpr double overlap = 1.0 / 64;
    const Floats area =
        hn::Sub(hn::Mul(to_corner.x, to_opposite.y), hn::Mul(to_corner.y, to_opposite.x));
    const Floats factor = hn::Div(all(1), area);
    const std::array rates{hn::Mul(to_opposite.y, factor), hn::Neg(hn::Mul(to_opposite.x, factor)),
                           hn::Neg(hn::Mul(to_corner.y, factor)), hn::Mul(to_corner.x, factor)};
    hn::StoreU(rates[0], Tag(), side_x.data());
    hn::StoreU(rates[1], Tag(), side_y.data());
    hn::StoreU(rates[2], Tag(), diagonal_x.data());
    hn::StoreU(rates[3], Tag(), diagonal_y.data());
    const Floats quickest = hn::Add(hn::Add(hn::Abs(rates[0]), hn::Abs(rates[1])),
                                    hn::Add(hn::Abs(rates[2]), hn::Abs(rates[3])));
    hn::StoreU(hn::Neg(hn::Min(hn::Mul(quickest, all(overlap)), all(0.05))), Tag(), least.data());
    hn::StoreU(to_corner.z, Tag(), rise.data());
    return area;
  }

  Column side_x, side_y, diagonal_x, diagonal_y, least, rise;
};

/// Where a vector of samples lies in one triangle, and how much nearer it is than the first corner.
struct Spot {
  Floats side, diagonal, rise;
};

/// One of those triangles, in every lane.
struct Half {
  HWY_INLINE Half(const Halves& halves, int lane)
      : side_x(all(halves.side_x[lane])),
        side_y(all(halves.side_y[lane])),
        diagonal_x(all(halves.diagonal_x[lane])),
        diagonal_y(all(halves.diagonal_y[lane])),
        least(all(halves.least[lane])),
        rise(all(halves.rise[lane])) {}

  [[nodiscard]] HWY_INLINE Spot at(Floats x, Floats y, Floats diagonal_rise) const {
    const Floats side = hn::Add(hn::Mul(x, side_x), hn::Mul(y, side_y));
    const Floats diagonal = hn::Add(hn::Mul(x, diagonal_x), hn::Mul(y, diagonal_y));
    const auto is_inside = hn::And(hn::Ge(hn::Min(side, diagonal), least),
                                   hn::Ge(hn::Sub(all(1), hn::Add(side, diagonal)), least));
    return {
        side, diagonal,
        hn::IfThenElse(is_inside, hn::Add(hn::Mul(side, rise), hn::Mul(diagonal, diagonal_rise)),
                       all(-FLT_MAX))};
  }

  Floats side_x, side_y, diagonal_x, diagonal_y, least, rise;
};

HWY_INLINE Wholes pigments_at(const float* place) {
  return hn::BitCast(Whole(), hn::LoadU(Tag(), place));
}

/// Of three, with each channel weighted by shares of 256.
HWY_INLINE Wholes mixed(Wholes a, Wholes b, Wholes c, Wholes b_share, Wholes c_share) {
  const Wholes even = hn::Set(Whole(), 0x00FF00FF);
  const Wholes a_share = hn::Sub(hn::Sub(hn::Set(Whole(), 256), b_share), c_share);
  const auto sum = [&](Wholes x, Wholes y, Wholes z) HWY_ATTR {
    return hn::Add(hn::Add(hn::Mul(hn::And(x, even), a_share), hn::Mul(hn::And(y, even), b_share)),
                   hn::Add(hn::Mul(hn::And(z, even), c_share), hn::Set(Whole(), 0x00800080)));
  };
  return hn::Or(
      hn::And(hn::ShiftRight<8>(sum(a, b, c)), even),
      hn::AndNot(even, sum(hn::ShiftRight<8>(a), hn::ShiftRight<8>(b), hn::ShiftRight<8>(c))));
}

/// A vector of the squares of one row of a patch.
template <bool are_large>
class Squares {
public:
  HWY_INLINE Squares(Strip& strip, const Sod& sod, int first, int count)
      : strip_(strip), sod_(sod), first_(first) {
    const int stride = sod.side + 1;
    const auto corner = [&](int offset) HWY_ATTR {
      return Ways{hn::LoadU(Tag(), sod[Sod::X] + first + offset),
                  hn::LoadU(Tag(), sod[Sod::Y] + first + offset),
                  hn::LoadU(Tag(), sod[Sod::Nearness] + first + offset)};
    };
    const Ways a = corner(0), b = corner(1), c = corner(stride), d = corner(stride + 1);
    const auto is_some = [&](Floats Ways::*axis, Range limits, Indices& firsts,
                             Indices& ends) HWY_ATTR {
      const Floats low = hn::Min(hn::Min(a.*axis, b.*axis), hn::Min(c.*axis, d.*axis));
      const Floats high = hn::Max(hn::Max(a.*axis, b.*axis), hn::Max(c.*axis, d.*axis));
      const Wholes start =
          hn::ConvertTo(Whole(), held(hn::Add(low, all(0.1)), limits.first, limits.end));
      const Wholes end =
          hn::ConvertTo(Whole(), held(hn::Add(high, all(0.9)), limits.first, limits.end));
      hn::StoreU(start, Whole(), firsts.data());
      hn::StoreU(end, Whole(), ends.data());
      return hn::RebindMask(Tag(), hn::Lt(start, end));
    };
    auto shows = hn::And(hn::FirstN(Tag(), count), is_some(&Ways::y, strip.rows, tops_, bottoms_));
    if (hn::AllFalse(Tag(), shows)) return;
    // A corner that is behind the eye has no number for its nearness.
    const Floats sum = hn::Add(hn::Add(a.z, b.z), hn::Add(c.z, d.z));
    shows = hn::And(hn::And(shows, hn::Eq(sum, sum)),
                    is_some(&Ways::x, strip.columns, lefts_, rights_));
    if (sod.is_water) {
      const auto depth = [&](int offset) HWY_ATTR {
        return hn::LoadU(Tag(), sod[Sod::Depth] + first + offset);
      };
      shows = hn::And(shows, hn::Gt(hn::Max(hn::Max(depth(0), depth(1)),
                                            hn::Max(depth(stride), depth(stride + 1))),
                                    all(0)));
    }
    const Ways to_opposite = plus(d, a, all(-1));
    const Floats upper_area = halves_[0].set(plus(b, a, all(-1)), to_opposite);
    const Floats lower_area = halves_[1].set(plus(c, a, all(-1)), to_opposite);
    shows = hn::AndNot(hn::And(hn::Gt(hn::Mul(upper_area, all(sod.hidden_side)), all(0)),
                               hn::Lt(hn::Mul(lower_area, all(sod.hidden_side)), all(0))),
                       shows);
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(Tag(), shows, bits.data());
    showing_ = bits[0] | bits[1] << 8;
    hn::StoreU(to_opposite.z, Tag(), rises_.data());
    const float* pigments = sod[Sod::Pigment] + first;
    for (int half = 0; half < 2 && !are_large; ++half)
      hn::StoreU(
          mixed(pigments_at(pigments), pigments_at(pigments + (half == 0 ? 1 : stride)),
                pigments_at(pigments + stride + 1), hn::Set(Whole(), 86), hn::Set(Whole(), 85)),
          Whole(), colours_[half].data());
  }

  HWY_INLINE void paint() {
    for (; showing_ != 0; showing_ &= showing_ - 1) paint(std::countr_zero(showing_));
  }

private:
  using Indices = std::array<std::int32_t, lanes>;

  HWY_INLINE void paint(int lane) {
    const std::size_t stride = strip_.stride;
    const int left = lefts_[lane] * samples / lanes * lanes, right = rights_[lane] * samples;
    const float* xs = strip_.xs.data();
    float* nearest = &strip_.nearness[strip_.index_of(0, tops_[lane])];
    auto* painted =
        reinterpret_cast<std::int32_t*>(&strip_.colours[strip_.index_of(0, tops_[lane])]);
    const Floats first_x = all(sod_[Sod::X][first_ + lane]);
    const float first_y = sod_[Sod::Y][first_ + lane];
    const Floats first_nearness = all(sod_[Sod::Nearness][first_ + lane]);
    const Floats diagonal_rise = all(rises_[lane]);
    const Half upper(halves_[0], lane), lower(halves_[1], lane);
    const auto corner = [&](int offset) HWY_ATTR {
      return hn::Set(Whole(),
                     std::bit_cast<std::int32_t>(sod_[Sod::Pigment][first_ + lane + offset]));
    };
    const Wholes upper_colour = are_large ? corner(1) : hn::Set(Whole(), colours_[0][lane]);
    const Wholes lower_colour =
        are_large ? corner(sod_.side + 1) : hn::Set(Whole(), colours_[1][lane]);
    const Wholes first_colour = corner(0), last_colour = corner(sod_.side + 2);
    const int rows = bottoms_[lane] - tops_[lane];
    const float top = static_cast<float>(tops_[lane]) - first_y;
    for (int column = left; column < right; column += lanes) {
      const Floats x = hn::Sub(hn::LoadU(Tag(), xs + column), first_x);
      Floats y = hn::Add(
          all(top), hn::LoadU(Tag(), &repeated_sample_ys[lanes < samples ? column % samples : 0]));
      for (std::size_t at = column, end = rows * stride; at < end;
           at += stride, y = hn::Add(y, all(1))) {
        const Spot one = upper.at(x, y, diagonal_rise), other = lower.at(x, y, diagonal_rise);
        const Floats nearness = hn::Add(first_nearness, hn::Max(one.rise, other.rise));
        const Floats before = hn::LoadU(Tag(), nearest + at);
        const auto wins = hn::RebindMask(Whole(), hn::Gt(nearness, before));
        if (are_large && hn::AllFalse(Whole(), wins)) continue;
        const auto is_upper = hn::Ge(one.rise, other.rise);
        Wholes colour =
            hn::IfThenElse(hn::RebindMask(Whole(), is_upper), upper_colour, lower_colour);
        if (are_large) {
          const auto share = [&](Floats Spot::*along) HWY_ATTR {
            return hn::NearestInt(held(
                hn::Mul(hn::IfThenElse(is_upper, one.*along, other.*along), all(256)), 0, 256));
          };
          const Wholes side = share(&Spot::side);
          colour = mixed(first_colour, colour, last_colour, side,
                         hn::Min(share(&Spot::diagonal), hn::Sub(hn::Set(Whole(), 256), side)));
        }
        hn::StoreU(hn::Max(nearness, before), Tag(), nearest + at);
        hn::StoreU(hn::IfThenElse(wins, colour, hn::LoadU(Whole(), painted + at)), Whole(),
                   painted + at);
      }
    }
  }

  Strip& strip_;
  const Sod& sod_;
  int first_;
  unsigned showing_ = 0;
  Indices tops_, bottoms_, lefts_, rights_;
  std::array<Halves, 2> halves_;
  Halves::Column rises_;
  std::array<Indices, 2> colours_;
};

}  // namespace

void dress_corners(const GroundLook& look, const Sod& sod, std::size_t first, const Lens& lens,
                   Spots& spots) {
  for (std::size_t at = 0; at < spots.count; at += lanes) {
    const auto column = [&](Sod::Column which)
                            HWY_ATTR { return hn::LoadU(Tag(), sod[which] + first + at); };
    const Floats height = column(Sod::Height);
    const Ways place = plus(applied(look.seeing, column(Sod::X),
                                    sod.is_water ? all(look.water) : height, column(Sod::Z)),
                            all(look.seeing.at), all(1));
    const Floats leaning = all(sod.is_water ? -ripple : -1);
    const Ways normal = of_length_one(applied(look.normals, hn::Mul(column(Sod::SlopeX), leaning),
                                              all(1), hn::Mul(column(Sod::SlopeZ), leaning)));
    store(place, spots.place, at);
    store(normal, spots.normal, at);
    store(sod.is_water ? colour_of_water(look, height, product(normal, way_to_eye(lens, place)))
                       : colour_of_ground(look, height, column(Sod::SlopeX), column(Sod::SlopeZ)),
          spots.share, at);
    hn::StoreU(hn::Sub(all(look.water), height), Tag(), sod[Sod::Depth] + first + at);
  }
}

void settle_corners(const Spots& spots, const Camera& camera, const Space& space, const Sod& sod,
                    std::size_t first) {
  const Lens& lens = camera.lens;
  const Transform& onto = camera.onto;
  const Colour mist = space.fog_colour;
  const std::int32_t* bytes = bytes_of_roots().data();
  for (std::size_t at = 0; at < spots.count; at += lanes) {
    const Ways place = load(spots.place, at);
    const Floats shrinking =
        hn::Div(all(1), hn::Sub(all(lens.divisor(0)), hn::Mul(place.z, all(lens.perspective))));
    const Ways divided{hn::Mul(place.x, shrinking), hn::Mul(place.y, shrinking), all(1)};
    hn::StoreU(product(divided, all(Triple{onto.xx, onto.xy, onto.dx})), Tag(),
               sod[Sod::X] + first + at);
    hn::StoreU(product(divided, all(Triple{onto.yx, onto.yy, onto.dy})), Tag(),
               sod[Sod::Y] + first + at);
    hn::StoreU(hn::IfThenElse(hn::Le(place.z, all(lens.nearest)),
                              hn::Mul(hn::Add(place.z, all(lens.distance)), shrinking), all(NAN)),
               Tag(), sod[Sod::Nearness] + first + at);
    const Floats left = decay(hn::Mul(place.z, all(-space.fog)));
    const Floats thickness = hn::Mul(hn::Sub(all(1), left), all(255 * mist.alpha));
    const auto misted = [&](Floats own, float added) HWY_ATTR {
      return hn::NearestInt(hn::Add(hn::Mul(own, left), hn::Mul(thickness, all(added))));
    };
    const auto channel = [&](std::size_t which, float added) HWY_ATTR {
      return misted(
          hn::ConvertTo(
              Tag(), hn::GatherIndex(Whole(), bytes, hn::LoadU(Whole(), &spots.root[which][at]))),
          added);
    };
    hn::StoreU(hn::BitCast(Tag(), hn::Or(hn::Or(hn::ShiftLeft<24>(misted(all(255), 1)),
                                                hn::ShiftLeft<16>(channel(0, mist.red))),
                                         hn::Or(hn::ShiftLeft<8>(channel(1, mist.green)),
                                                channel(2, mist.blue)))),
               Tag(), sod[Sod::Pigment] + first + at);
  }
}

void paint_squares(Strip& strip, const Sod& sod, bool are_large) {
  for (int row = 0; row < sod.side; ++row) {
    for (int column = 0; column < sod.side; column += lanes) {
      const int first = row * (sod.side + 1) + column;
      if (are_large) {
        Squares<true>(strip, sod, first, sod.side - column).paint();
      } else {
        Squares<false>(strip, sod, first, sod.side - column).paint();
      }
    }
  }
}

}  // namespace appl::render::space::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace appl::render::space {

HWY_EXPORT(dress_corners);
HWY_EXPORT(settle_corners);
HWY_EXPORT(paint_squares);

void dress(const GroundLook& look, const Sod& sod, std::size_t first, const Lens& lens,
           Spots& spots) {
  HWY_DYNAMIC_DISPATCH(dress_corners)(look, sod, first, lens, spots);
}

void settle(const Spots& spots, const Camera& camera, const Space& space, const Sod& sod,
            std::size_t first) {
  HWY_DYNAMIC_DISPATCH(settle_corners)(spots, camera, space, sod, first);
}

void paint(Strip& strip, const Sod& sod, bool are_large) {
  HWY_DYNAMIC_DISPATCH(paint_squares)(strip, sod, are_large);
}

}  // namespace appl::render::space
#endif
