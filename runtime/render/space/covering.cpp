// The loops over a strip's samples: finding the nearest face at each, and making pixels of them.
#include "runtime/render/space/kernels.hpp"
#include "runtime/render/space/pigment.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/render/space/covering.cpp"
#include <hwy/foreach_target.h>
// It must follow that.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace appl::render::space::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, 8>;
using Floats = hn::Vec<Tag>;

void cover_samples(Strip& strip, std::span<const Corners> triangles) {
  constexpr Tag tag;
  constexpr hn::RebindToUnsigned<Tag> word_tag;
  constexpr int lanes = static_cast<int>(hn::MaxLanes(tag));
  const float* xs = strip.xs.data();
  for (const auto& [a, b, c, face] : triangles) {
    const Triangle triangle(*a, *b, *c);
    if (triangle.is_empty) continue;
    const Range rows = range_of(triangle.top, triangle.bottom, strip.rows);
    const Range widest = range_of(triangle.left, triangle.right, strip.columns);
    for (int row = rows.first; row < rows.end; ++row) {
      const Range columns = triangle.columns_in(row, widest);
      float* nearest = &strip.nearness[strip.index_of(0, row)];
      std::uint32_t* faces = &strip.faces[strip.index_of(0, row)];
      for (int at = columns.first * samples / lanes * lanes; at < columns.end * samples;
           at += lanes) {
        const Floats x = hn::LoadU(tag, xs + at);
        const Floats y =
            hn::Add(hn::Set(tag, static_cast<float>(row)),
                    hn::LoadU(tag, &repeated_sample_ys[lanes < samples ? at % samples : 0]));
        const Vertex& first = triangle.first;
        const Floats nearness = hn::Add(
            hn::Add(hn::Set(tag, first.nearness),
                    hn::Mul(hn::Sub(y, hn::Set(tag, first.y)), hn::Set(tag, triangle.slope_y))),
            hn::Mul(hn::Sub(x, hn::Set(tag, first.x)), hn::Set(tag, triangle.slope_x)));
        const Floats before = hn::LoadU(tag, nearest + at);
        auto wins = hn::Ge(nearness, before);
#pragma GCC unroll 3
        for (const Triangle::Edge& edge : triangle.edges) {
          const Floats room =
              hn::Add(hn::Mul(hn::Sub(x, hn::Set(tag, edge.x)), hn::Set(tag, edge.across)),
                      hn::Mul(hn::Sub(y, hn::Set(tag, edge.y)), hn::Set(tag, edge.down)));
          wins = hn::And(wins, hn::Gt(room, hn::Set(tag, edge.least)));
        }
        hn::StoreU(hn::IfThenElse(wins, nearness, before), tag, nearest + at);
        hn::StoreU(hn::IfThenElse(hn::RebindMask(word_tag, wins), hn::Set(word_tag, face),
                                  hn::LoadU(word_tag, faces + at)),
                   word_tag, faces + at);
      }
    }
  }
}

bool are_samples_nearer(const Strip& strip, Range rows, Range columns, float nearness) {
  constexpr hn::CappedTag<float, samples> tag;
  for (int row = rows.first; row < rows.end; ++row) {
    const float* nearest = &strip.nearness[strip.index_of(0, row)];
    auto least = hn::Set(tag, FLT_MAX);
    for (int at = columns.first * samples; at < columns.end * samples; at += hn::MaxLanes(tag))
      least = hn::Min(least, hn::LoadU(tag, nearest + at));
    if (!hn::AllTrue(tag, hn::Gt(least, hn::Set(tag, nearness)))) return false;
  }
  return true;
}

void paint_opaque_pixels(Strip& strip, int row, Range columns, std::uint32_t* colours,
                         Triple plane) {
  constexpr hn::CappedTag<float, samples> tag;
  constexpr hn::RebindToUnsigned<decltype(tag)> word_tag;
  const auto slope = hn::Set(tag, static_cast<float>(plane.x));
  const auto rise = hn::Set(tag, static_cast<float>(plane.y));
  const auto start =
      hn::Set(tag, static_cast<float>(dot(plane, {1.0 * columns.first, 1.0 * row, 1})));
  float* nearest = &strip.nearness[strip.index_of(columns.first, row)];
  std::uint32_t* faces = &strip.faces[strip.index_of(columns.first, row)];
  std::uint32_t* painted = &strip.colours[strip.index_of(columns.first, row)];
  const float* xs = strip.xs.data();
  for (int column = 0; column < columns.end - columns.first; ++column) {
    if (colours[column] < 0xFF000000) continue;
    const auto colour = hn::Set(word_tag, std::exchange(colours[column], 0));
    for (int sample = 0, at = column * samples; sample < samples;
         sample += hn::MaxLanes(tag), at += hn::MaxLanes(tag)) {
      const auto own = hn::Add(hn::Add(start, hn::Mul(hn::LoadU(tag, &sample_ys[sample]), rise)),
                               hn::Mul(hn::LoadU(tag, xs + at), slope));
      const auto before = hn::LoadU(tag, nearest + at);
      const auto wins = hn::RebindMask(word_tag, hn::Ge(own, before));
      hn::StoreU(hn::Max(own, before), tag, nearest + at);
      hn::StoreU(hn::Or(hn::VecFromMask(word_tag, wins), hn::LoadU(word_tag, faces + at)), word_tag,
                 faces + at);
      hn::StoreU(hn::IfThenElse(wins, colour, hn::LoadU(word_tag, painted + at)), word_tag,
                 painted + at);
    }
  }
}

void average_samples(const Strip& strip, int row, std::uint32_t* means) {
  constexpr hn::RebindToUnsigned<Tag> tag;
  const std::uint32_t* colours = &strip.colours[strip.index_of(0, row)];
  const auto even = hn::Set(tag, 0x00FF00FF);
  for (std::size_t at = strip.columns.first; at < std::size_t{1} * strip.columns.end;
       at += hn::Lanes(tag)) {
    hn::Vec<decltype(tag)> a, b, c, d;
    hn::LoadInterleaved4(tag, colours + at * samples, a, b, c, d);
    auto low = hn::Set(tag, 0x00020002), high = low;
    for (const auto& colour : {a, b, c, d}) {
      low = hn::Add(low, hn::And(colour, even));
      high = hn::Add(high, hn::And(hn::ShiftRight<8>(colour), even));
    }
    hn::StoreU(
        hn::Or(hn::And(hn::ShiftRight<2>(low), even), hn::AndNot(even, hn::ShiftLeft<6>(high))),
        tag, means + at);
  }
}

/// As `scaled` and `laid_over` do.
void lay_pixels(const std::uint32_t* colours, std::uint32_t share, Range columns,
                std::uint32_t* pixels) {
  constexpr hn::RebindToUnsigned<Tag> tag;
  constexpr int lanes = static_cast<int>(hn::MaxLanes(tag));
  using Words = hn::Vec<decltype(tag)>;
  const Words even = hn::Set(tag, 0x00FF00FF);
  const auto times = [&](Words pair, Words factor) HWY_ATTR {
    return hn::And(
        hn::ShiftRight<8>(hn::Add(hn::Mul(hn::And(pair, even), factor), hn::Set(tag, 0x00800080))),
        even);
  };
  int at = columns.first;
  for (; at + lanes <= columns.end; at += lanes) {
    const Words colour = hn::LoadU(tag, colours + at), under = hn::LoadU(tag, pixels + at);
    const Words low = times(colour, hn::Set(tag, share)),
                high = times(hn::ShiftRight<8>(colour), hn::Set(tag, share));
    const Words rest =
        hn::Sub(hn::Set(tag, 256), hn::Add(hn::ShiftRight<16>(high), hn::ShiftRight<23>(high)));
    const auto sum = [&](Words own, Words below) HWY_ATTR {
      const Words both = hn::Add(own, times(below, rest));
      const Words carries = hn::And(both, hn::Set(tag, 0x01000100));
      return hn::And(hn::Or(both, hn::Sub(carries, hn::ShiftRight<8>(carries))), even);
    };
    hn::StoreU(hn::Or(sum(low, under), hn::ShiftLeft<8>(sum(high, hn::ShiftRight<8>(under)))), tag,
               pixels + at);
  }
  for (; at < columns.end; ++at)
    pixels[at] = laid_over(pigment_of(scaled(colours[at], share)), pixels[at]);
}

}  // namespace appl::render::space::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace appl::render::space {

HWY_EXPORT(cover_samples);
HWY_EXPORT(are_samples_nearer);
HWY_EXPORT(average_samples);
HWY_EXPORT(lay_pixels);
HWY_EXPORT(paint_opaque_pixels);

void paint_opaque(Strip& strip, int row, Range columns, std::uint32_t* colours, Triple plane) {
  HWY_DYNAMIC_DISPATCH(paint_opaque_pixels)(strip, row, columns, colours, plane);
}

void lay_row(const std::uint32_t* colours, std::uint32_t share, Range columns,
             std::uint32_t* pixels) {
  HWY_DYNAMIC_DISPATCH(lay_pixels)(colours, share, columns, pixels);
}

bool is_covered(const Strip& strip, Range rows, Range columns, float nearness) {
  return HWY_DYNAMIC_DISPATCH(are_samples_nearer)(strip, rows, columns, nearness);
}

void average(const Strip& strip, int row, std::uint32_t* means) {
  HWY_DYNAMIC_DISPATCH(average_samples)(strip, row, means);
}

void cover(Strip& strip, std::span<const Corners> triangles) {
  HWY_DYNAMIC_DISPATCH(cover_samples)(strip, triangles);
}

}  // namespace appl::render::space
#endif
