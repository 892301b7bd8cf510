#include "runtime/render/shading/lanes.hpp"

#include "runtime/frame/noise.hpp"
#include "runtime/frame/texels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/render/shading/lanes.cpp"
#include <hwy/foreach_target.h>

#include "runtime/render/shading/colours_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace appl::render::HWY_NAMESPACE {
namespace {

using Op = Shader::Op;
using Operand = Lanes::Operand;
constexpr WideTag tag;

template <typename Mask>
HWY_INLINE Wide truth(Mask mask) {
  return hn::IfThenElseZero(mask, wide(1));
}

/// Highway's functions are right only within a range. The few lanes beyond it are done one by one.
template <typename Mask, typename Exact>
HWY_INLINE Wide mended(Wide result, Mask is_in_range, Wide a, Wide b, Exact exact) {
  if (HWY_LIKELY(hn::AllTrue(tag, is_in_range))) return result;
  HWY_ALIGN double all[4][Lanes::narrow];
  hn::Store(result, tag, all[0]);
  hn::Store(truth(is_in_range), tag, all[1]);
  hn::Store(a, tag, all[2]);
  hn::Store(b, tag, all[3]);
  for (std::size_t at = 0; at < hn::Lanes(tag); ++at) {
    if (all[1][at] == 0) all[0][at] = exact(all[2][at], all[3][at]);
  }
  return hn::Load(tag, all[0]);
}

HWY_INLINE auto is_within(Wide a, double most) { return hn::Le(hn::Abs(a), wide(most)); }
HWY_INLINE auto is_plainly_positive(Wide a) {
  return hn::And(hn::Gt(a, wide(1e-300)), hn::Lt(a, wide(1e300)));
}

HWY_INLINE Wide angle_of(Wide y, Wide x) {
  const auto is_steep = hn::Gt(hn::Abs(y), hn::Abs(x));
  const Wide longer = hn::Max(hn::Abs(x), hn::Abs(y));
  Wide angle = hn::Atan(tag, hn::Min(hn::Abs(x), hn::Abs(y)) / longer);
  angle = hn::IfThenElse(is_steep, wide(std::numbers::pi / 2) - angle, angle);
  angle = hn::IfThenElse(hn::Lt(x, wide(0)), wide(std::numbers::pi) - angle, angle);
  return mended(hn::CopySign(angle, y), is_plainly_positive(longer), y, x,
                [](double a, double b) { return std::atan2(a, b); });
}

HWY_INLINE Wide power_of(Wide a, Wide b) {
  const Wide exponent = hn::Log(tag, a) * b;
  const auto is_nothing = hn::And(hn::Eq(a, wide(0)), hn::Gt(b, wide(0)));
  return mended(hn::IfThenZeroElse(is_nothing, hn::Exp(tag, exponent)),
                hn::Or(is_nothing, hn::And(is_plainly_positive(a), is_within(exponent, 700))), a, b,
                [](double x, double y) { return std::pow(x, y); });
}

template <Op op>
HWY_INLINE Wide result_of(Wide a, Wide b, Wide c) {
  constexpr double widest_angle = 30'000;
  if constexpr (op == Op::Add) return a + b;
  if constexpr (op == Op::Subtract) return a - b;
  if constexpr (op == Op::Multiply) return a * b;
  if constexpr (op == Op::Divide) return a / b;
  if constexpr (op == Op::Modulo) return a - b * hn::Floor(a / b);
  if constexpr (op == Op::Power) return power_of(a, b);
  if constexpr (op == Op::Min) return hn::IfThenElse(hn::Lt(b, a), b, a);
  if constexpr (op == Op::Max) return hn::IfThenElse(hn::Lt(a, b), b, a);
  if constexpr (op == Op::Atan2) return angle_of(a, b);
  if constexpr (op == Op::Less) return truth(hn::Lt(a, b));
  if constexpr (op == Op::LessEqual) return truth(hn::Le(a, b));
  if constexpr (op == Op::Equal) return truth(hn::Eq(a, b));
  if constexpr (op == Op::Abs) return hn::Abs(a);
  if constexpr (op == Op::Sqrt) return hn::Sqrt(a);
  if constexpr (op == Op::Exp)
    return mended(hn::Exp(tag, a), hn::Le(a, wide(700)), a, a,
                  [](double x, double) { return std::exp(x); });
  if constexpr (op == Op::Log)
    return mended(hn::Log(tag, a), is_plainly_positive(a), a, a,
                  [](double x, double) { return std::log(x); });
  if constexpr (op == Op::Sin)
    return mended(hn::Sin(tag, a), is_within(a, widest_angle), a, a,
                  [](double x, double) { return std::sin(x); });
  if constexpr (op == Op::Cos)
    return mended(hn::Cos(tag, a), is_within(a, widest_angle), a, a,
                  [](double x, double) { return std::cos(x); });
  if constexpr (op == Op::Tan) return result_of<Op::Sin>(a, b, c) / result_of<Op::Cos>(a, b, c);
  if constexpr (op == Op::Asin) return hn::IfThenElse(is_within(a, 1), hn::Asin(tag, a), wide(NAN));
  if constexpr (op == Op::Acos) return hn::IfThenElse(is_within(a, 1), hn::Acos(tag, a), wide(NAN));
  if constexpr (op == Op::Floor) return hn::Floor(a);
  if constexpr (op == Op::Ceil) return hn::Ceil(a);
  if constexpr (op == Op::Round) return hn::Trunc(a + hn::CopySign(wide(0.49999999999999994), a));
  if constexpr (op == Op::MultiplyAdd) return a * b + c;
  if constexpr (op == Op::Clamp) return clamped(tag, a);
  if constexpr (op == Op::Choose) return hn::IfThenElse(hn::Eq(a, wide(0)), c, b);
}

template <Op op>
void in_vectors(const Lanes& lanes, const Shader::Step& step, std::uint64_t /*active*/) {
  const Operand a = lanes.read(step.in[0]), b = lanes.read(step.in[1]), c = lanes.read(step.in[2]);
  double* to = lanes.wide(step.out[0]);
#pragma GCC unroll 4
  for (std::size_t at = 0; at < lane_count; at += hn::Lanes(tag))
    hn::Store(
        result_of<op>(hn::Load(tag, a.at(at)), hn::Load(tag, b.at(at)), hn::Load(tag, c.at(at))),
        tag, to + at);
}

/// Calls `visit` with each active lane, and the step's first three numbers there.
template <typename Visit>
HWY_INLINE void one_by_one(const Lanes& lanes, const Shader::Step& step, std::uint64_t active,
                           Visit visit) {
  const Operand a = lanes.read(step.in[0]), b = lanes.read(step.in[1]), c = lanes.read(step.in[2]);
  for (; active != 0; active &= active - 1) {
    const int lane = std::countr_zero(active);
    visit(lane, std::array{*a.at(lane), *b.at(lane), *c.at(lane)});
  }
}

template <std::size_t axes>
HWY_INLINE void perlin(const Lanes& lanes, const Shader::Step& step) {
  std::array<std::array<double, lane_count>, axes> places;
  for (std::size_t axis = 0; axis < axes; ++axis) {
    const Operand from = lanes.read(step.in[axis]);
    for (std::size_t at = 0; at < lane_count; at += Lanes::narrow)
      std::copy_n(from.at(at), Lanes::narrow, &places[axis][at]);
  }
  const std::uint32_t salt = salt_of(lanes.shader.seed);
  double* __restrict to = lanes.wide(step.out[0]);
  for (std::size_t at = 0; at < lane_count; ++at) {
    std::array<noise::Cell, axes> cells;
#pragma GCC unroll 4
    for (std::size_t axis = 0; axis < axes; ++axis) cells[axis] = noise::cell_of(places[axis][at]);
    to[at] = gradient_noise(cells, salt);
  }
}

void keep(const Lanes& lanes, const Shader::Step& step, std::uint64_t active) {
  const Operand from = lanes.read(step.in[0]);
  double* to = lanes.wide(step.out[0]);
  for (std::size_t at = 0; at < lane_count; at += hn::Lanes(tag)) {
    const std::uint64_t bits = active >> at;
    const auto mask = hn::LoadMaskBits(tag, reinterpret_cast<const std::uint8_t*>(&bits));
    hn::Store(hn::IfThenElse(mask, hn::Load(tag, from.at(at)), hn::Load(tag, to + at)), tag,
              to + at);
  }
}

void sample(const Lanes& lanes, const Shader::Step& step, std::uint64_t active) {
  const ReadyTexture& texture = lanes.textures[step.extra];
  const std::array to{lanes.wide(step.out[0]), lanes.wide(step.out[1]), lanes.wide(step.out[2]),
                      lanes.wide(step.out[3])};
  one_by_one(lanes, step, active, [&](int lane, const std::array<double, 3>& place) {
    const Colour colour =
        colour_in(*texture.image, texture.onto({place[0], place[1]}), texture.sharp);
    to[0][lane] = colour.red;
    to[1][lane] = colour.green;
    to[2][lane] = colour.blue;
    to[3][lane] = colour.alpha;
  });
}

void take_other_step(const Lanes& lanes, const Shader::Step& step, std::uint64_t active) {
  double* to = lanes.wide(step.out[0]);
  const std::uint64_t seed = lanes.shader.seed;
  switch (step.op) {
    case Op::Keep: return keep(lanes, step, active);
    case Op::Sample: return sample(lanes, step, active);
    case Op::FromOklch: return convert<FromOklch>(lanes, step, 2);
    case Op::FromOklab: return convert<FromOklab>(lanes, step);
    case Op::ToOklab: return convert<ToOklab>(lanes, step);
    case Op::FromHsl: return convert<FromHsl>(lanes, step, 0);
    case Op::ValueNoise:
      return one_by_one(lanes, step, active,
                        [&](int lane, const auto& at) { to[lane] = value_noise(at, seed); });
    case Op::Hash:
      return one_by_one(lanes, step, active,
                        [&](int lane, const auto& at) { to[lane] = white_noise(at, seed); });
    case Op::Lookup: {
      const std::vector<double>& table = lanes.shader.tables[step.extra];
      return one_by_one(lanes, step, active, [&](int lane, const auto& at) {
        const double position = std::min(at[0], static_cast<double>(table.size()));
        to[lane] = table[position >= 1 ? static_cast<std::size_t>(position - 0.5) : 0];
      });
    }
    default:
      if (step.extra == 1) return perlin<1>(lanes, step);
      if (step.extra == 2) return perlin<2>(lanes, step);
      return step.extra == 3 ? perlin<3>(lanes, step) : perlin<4>(lanes, step);
  }
}

using Kernel = void (*)(const Lanes&, const Shader::Step&, std::uint64_t);

template <std::size_t... ops>
constexpr std::array<Kernel, sizeof...(ops)> kernels_for(std::index_sequence<ops...> /*ops*/) {
  return {&in_vectors<static_cast<Op>(ops)>...};
}

HWY_INLINE std::uint64_t lanes_where(Operand condition) {
  std::uint64_t all = 0;
  for (std::size_t at = 0; at < lane_count; at += hn::Lanes(tag)) {
    std::uint64_t bits = 0;
    hn::StoreMaskBits(tag, hn::Ne(hn::Load(tag, condition.at(at)), wide(0)),
                      reinterpret_cast<std::uint8_t*>(&bits));
    all |= bits << at;
  }
  return all;
}

HWY_INLINE void send(Lanes& lanes, std::uint32_t block, std::uint64_t some) {
  if (some == 0 || block >= lanes.shader.blocks.size()) return;
  auto at = lanes.waiting.end();
  while (at != lanes.waiting.begin() && at[-1].first < block) --at;
  if (at != lanes.waiting.begin() && at[-1].first == block) {
    at[-1].second |= some;
  } else {
    lanes.waiting.emplace(at, block, some);
  }
}

}  // namespace

void run_lanes(Lanes& lanes, Point corner, const Transform& inward, Colour tint,
               TileColours& colours) {
  static constexpr auto kernels =
      kernels_for(std::make_index_sequence<static_cast<std::size_t>(Op::Keep)>());
  for (std::size_t at = 0; at < lane_count; at += hn::Lanes(tag)) {
    const std::size_t row = at / tile_width;
    const Wide x = hn::Iota(tag, 0) + wide(corner.x + 0.5 + static_cast<double>(at % tile_width));
    const double y = corner.y + 0.5 + static_cast<double>(row);
    hn::Store(x * wide(inward.xx) + wide(inward.xy * y + inward.dx), tag, lanes.wide(0) + at);
    hn::Store(x * wide(inward.yx) + wide(inward.yy * y + inward.dy), tag, lanes.wide(1) + at);
  }
  const Shader& shader = lanes.shader;
  send(lanes, 0, ~std::uint64_t{0});
  while (!lanes.waiting.empty()) {
    const auto [number, active] = lanes.waiting.back();
    lanes.waiting.pop_back();
    const Shader::Block& block = shader.blocks[number];
    for (std::uint32_t at = number == 0 ? 0 : shader.blocks[number - 1].end; at < block.end; ++at) {
      const Shader::Step& step = shader.steps[at];
      (step.op < Op::Keep ? kernels[static_cast<std::size_t>(step.op)] : take_other_step)(
          lanes, step, active);
    }
    const std::uint64_t agreeing = block.if_true == block.if_false
                                       ? active
                                       : active & lanes_where(lanes.read(block.condition));
    send(lanes, block.if_true, agreeing);
    send(lanes, block.if_false, active & ~agreeing);
  }
  pack(lanes, tint, colours);
}

}  // namespace appl::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace appl::render {

HWY_EXPORT(run_lanes);

Lanes::Lanes(const Shader& own_shader, std::vector<ReadyTexture> own_textures)
    : shader(own_shader), textures(std::move(own_textures)) {
  const std::size_t wide_count = lane_count * (shader.registers - shader.constants.size());
  store_.resize(narrow + wide_count + narrow * shader.constants.size());
  void* start = store_.data();
  std::size_t room = store_.size() * sizeof(double);
  wide_ = static_cast<double*>(std::align(narrow * sizeof(double), 1, start, room));
  constants_ = wide_ + wide_count;
  for (std::size_t at = 0; at < shader.constants.size(); ++at)
    std::fill_n(constants_ + narrow * at, narrow, shader.constants[at]);
}

void run_tile(Lanes& lanes, Point corner, const Transform& inward, Colour tint,
              TileColours& colours) {
  HWY_DYNAMIC_DISPATCH(run_lanes)(lanes, corner, inward, tint, colours);
}

}  // namespace appl::render
#endif
