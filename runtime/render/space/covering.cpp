// Finds the nearest opaque face at each sample.
#include "runtime/render/space/kernels.hpp"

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
  constexpr std::array<float, 12> ys = [] {
    std::array<float, 12> repeated{};
    for (std::size_t at = 0; at < repeated.size(); ++at) repeated[at] = sample_ys[at % samples];
    return repeated;
  }();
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
        const Floats y = hn::Add(hn::Set(tag, static_cast<float>(row)),
                                 hn::LoadU(tag, &ys[lanes < samples ? at % samples : 0]));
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

}  // namespace appl::render::space::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace appl::render::space {

HWY_EXPORT(cover_samples);

void cover(Strip& strip, std::span<const Corners> triangles) {
  HWY_DYNAMIC_DISPATCH(cover_samples)(strip, triangles);
}

}  // namespace appl::render::space
#endif
