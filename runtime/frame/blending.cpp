#include "runtime/frame/blending.hpp"

#include <numeric>

#include "runtime/frame/gradient.hpp"
#include "runtime/frame/path.hpp"

namespace appl {
namespace {

const Pen& pen_of(const Node& shape) {
  static const Pen round;
  return shape.pen ? *shape.pen : round;
}

/// An odd number of lengths is gone through twice, to draw and to skip.
std::size_t period_of(const std::vector<double>& dashes) {
  return dashes.size() * (1 + dashes.size() % 2);
}

std::vector<double> without_gaps(const std::vector<double>& dashes) {
  std::vector<double> solid(period_of(dashes));
  for (std::size_t at = 0; at < solid.size(); ++at)
    solid[at - at % 2] += dashes[at % dashes.size()];
  return solid;
}

}  // namespace

std::vector<double> blend_dashes(const std::vector<double>& from, const std::vector<double>& to,
                                 double t) {
  constexpr std::size_t longest = 1000;
  if (t == 0 || t == 1 || from == to) return t == 0 ? from : to;
  const std::vector<double> start = from.empty() ? without_gaps(to) : from;
  const std::vector<double> end = to.empty() ? without_gaps(from) : to;
  std::vector<double> dashes(std::min(std::lcm(period_of(start), period_of(end)), longest));
  for (std::size_t at = 0; at < dashes.size(); ++at)
    dashes[at] = std::max(std::lerp(start[at % start.size()], end[at % end.size()], t), 0.0);
  if (std::ranges::count(dashes, 0) == std::ssize(dashes)) dashes.clear();
  return dashes;
}

bool can_blend(const Node& from, const Node& to) {
  const bool filled = from.fill.visible() && to.fill.visible();
  const bool stroked = from.stroke.visible() && to.stroke.visible();
  return can_blend(from.fill, to.fill) && can_blend(from.stroke, to.stroke) &&
         (!filled || from.even_odd == to.even_odd) &&
         (!stroked || (pen_of(from).cap == pen_of(to).cap && pen_of(from).join == pen_of(to).join));
}

Node blend_looks(const Node& from, const Node& to, double t) {
  Node shape = from;
  shape.opacity =
      std::clamp(std::lerp(from.opacity, to.opacity, static_cast<float>(t)), 0.0F, 1.0F);
  shape.fill = blend(from.fill, to.fill, t);
  shape.stroke = blend(from.stroke, to.stroke, t);
  if (!from.fill.visible()) shape.even_odd = to.even_odd;
  // A stroke that fades in or out keeps its pen.
  const Node& start = from.stroke.visible() ? from : to;
  const Node& end = to.stroke.visible() ? to : start;
  shape.thickness = std::max(std::lerp(start.thickness, end.thickness, t), 0.0);
  shape.pen = start.pen;
  if (pen_of(start) == pen_of(end)) return shape;
  Pen pen = pen_of(start);
  pen.dashes = blend_dashes(pen.dashes, pen_of(end).dashes, t);
  pen.dash_offset = std::lerp(pen.dash_offset, pen_of(end).dash_offset, t);
  pen.nib = lerp(pen.nib, pen_of(end).nib, t);
  shape.pen = std::make_shared<const Pen>(std::move(pen));
  return shape;
}

}  // namespace appl
