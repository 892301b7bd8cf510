#include "runtime/render/pens.hpp"

#include <numbers>
#include <numeric>

#include "runtime/frame/path.hpp"

namespace appl::render {
namespace {

class Dasher {
public:
  Dasher(const Pen& pen, double period, Outlines& dashes)
      : lengths_(pen.dashes),
        offset_(std::fmod(std::fmod(pen.dash_offset, period) + period, period)),
        dashes_(dashes) {}

  void cut(std::span<const Point> line, bool is_closed) {
    start();
    const bool starts_on = is_on();
    const std::size_t first = dashes_.ends.size();
    if (starts_on) dashes_.points.push_back(line[0]);
    for (std::size_t at = 1; at < line.size(); ++at) follow(line[at - 1], line[at]);
    if (!is_on()) return;
    if (!is_closed || !starts_on) return dashes_.end(false);
    if (dashes_.ends.size() == first) return dashes_.end(true);
    // The last dash goes on round the corner into the first, which shrinks to nothing.
    const auto begin =
        dashes_.points.begin() + (first == 0 ? 0 : std::ptrdiff_t(dashes_.ends[first - 1]));
    const auto end = dashes_.points.begin() + std::ptrdiff_t(dashes_.ends[first]);
    const auto count = static_cast<std::size_t>(end - begin);
    std::rotate(begin, end, dashes_.points.end());
    dashes_.ends.erase(dashes_.ends.begin() + std::ptrdiff_t(first));
    dashes_.closed.pop_back();
    for (std::size_t& later : std::span(dashes_.ends).subspan(first)) later -= count;
    dashes_.end(false);
  }

private:
  [[nodiscard]] bool is_on() const { return stretch_ % 2 == 0; }
  [[nodiscard]] double length_of(std::size_t stretch) const {
    return lengths_[stretch % lengths_.size()];
  }

  void start() {
    double passed = offset_;
    for (stretch_ = 0; passed > 0 && passed >= length_of(stretch_); ++stretch_)
      passed -= length_of(stretch_);
    left_ = length_of(stretch_) - passed;
  }

  void follow(Point from, Point to) {
    const double span = length(to - from);
    if (span == 0) return;
    const Point along = (to - from) * (1 / span);
    double gone = 0;
    for (; gone + left_ < span; left_ = length_of(++stretch_)) {
      gone += left_;
      // A dash of no length still needs a direction for its caps.
      constexpr double speck = 1e-5;
      dashes_.points.push_back(from + along * (gone + (is_on() && left_ == 0 ? speck : 0)));
      if (is_on()) dashes_.end(false);
    }
    left_ -= span - gone;
    if (is_on()) dashes_.points.push_back(to);
  }

  const std::vector<double>& lengths_;
  double offset_;
  Outlines& dashes_;
  std::size_t stretch_ = 0;  ///< The even ones are drawn.
  double left_ = 0;          ///< Of that.
};

/// Goes along the left of a line, and then of the same line backwards.
class Stroker {
public:
  Stroker(const Pen& pen, double half, Outlines& region)
      : pen_(pen), half_(half), region_(region) {}

  void outline(std::span<const Point> points, bool is_closed) {
    line_.assign(points.begin(), points.end());
    constexpr double least_step = 1e-7;
    line_.erase(std::unique(line_.begin(), line_.end(),
                            [](Point a, Point b) { return length(a - b) < least_step; }),
                line_.end());
    if (line_.size() == 1) {
      if (pen_.cap != Pen::Cap::Round) return;
      add_arc(line_[0], {half_, 0}, 2 * std::numbers::pi);
      return region_.end(true);
    }
    for (int side = 0; side < 2; ++side) {
      const std::size_t last = line_.size() - 1;
      for (std::size_t at = 1; at < last; ++at) add_join(line_[at - 1], line_[at], line_[at + 1]);
      if (is_closed) {
        add_join(line_[last - 1], line_[last], line_[1]);
      } else {
        add_cap(line_[last - 1], line_[last]);
      }
      if (is_closed || side == 1) region_.end(true);
      std::ranges::reverse(line_);
    }
  }

private:
  static Point left_of(Point way) { return {-way.y, way.x}; }
  void add(Point point) { region_.points.push_back(point); }

  /// Clockwise from the end of a spoke, including both ends.
  void add_arc(Point centre, Point spoke, double angle) {
    constexpr double tolerance = 0.04;
    const int steps = 2 + static_cast<int>(angle * std::sqrt(half_ / (8 * tolerance)));
    const Transform turn = turn_by(-angle / steps);
    for (int step = 0; step <= steps; ++step, spoke = turn(spoke)) add(centre + spoke);
  }

  void add_cap(Point from, Point end) {
    const Point ahead = (end - from) * (half_ / length(end - from));
    if (pen_.cap == Pen::Cap::Round) return add_arc(end, left_of(ahead), std::numbers::pi);
    if (pen_.cap == Pen::Cap::Square) end = end + ahead;
    add(end + left_of(ahead));
    add(end - left_of(ahead));
  }

  void add_join(Point from, Point corner, Point to) {
    const double before = length(corner - from), after = length(to - corner);
    const Point in = (corner - from) * (1 / before), out = (to - corner) * (1 / after);
    const double sine = in.x * out.y - in.y * out.x, cosine = in.x * out.x + in.y * out.y;
    const Point first = left_of(in) * half_, second = left_of(out) * half_;
    const bool is_inner = sine > 0;
    constexpr double slight = 0.03;  // Of a pixel, between the kinds of join.
    const bool edges_meet = is_inner
                                ? half_ * sine < (1 + cosine) * std::min(before, after) / 2
                                : half_ * (1 - cosine) < slight ||
                                      (pen_.join == Pen::Join::Miter &&
                                       pen_.miter_limit * pen_.miter_limit * (1 + cosine) >= 2);
    if (edges_meet && cosine > -1 + 1e-9)
      return add(corner + (first + second) * (1 / (1 + cosine)));
    if (!is_inner && pen_.join == Pen::Join::Round)
      return add_arc(corner, first, std::atan2(std::abs(sine), cosine));
    add(corner + first);
    // By way of the corner, the loop that this makes is wound like all the rest.
    if (is_inner) add(corner);
    add(corner + second);
  }

  const Pen& pen_;
  double half_;
  Outlines& region_;
  std::vector<Point> line_;
};

}  // namespace

bool cut_into_dashes(const Outlines& lines, const Pen& pen, Outlines& dashes) {
  const double period = 2 * std::accumulate(pen.dashes.begin(), pen.dashes.end(), 0.0);
  double whole = 0;
  lines.for_each([&](std::span<const Point> line) {
    for (std::size_t at = 1; at < line.size(); ++at) whole += length(line[at] - line[at - 1]);
  });
  constexpr double most_dashes = 100'000;
  if (!(whole / period * static_cast<double>(pen.dashes.size()) < most_dashes &&
        std::isfinite(period + pen.dash_offset)))
    return false;
  dashes.clear();
  Dasher dasher(pen, period, dashes);
  std::size_t number = 0;
  lines.for_each([&](std::span<const Point> line) { dasher.cut(line, lines.closed[number++]); });
  return true;
}

void outline_stroke(const Outlines& lines, const Pen& pen, double thickness, Outlines& region) {
  region.clear();
  Stroker stroker(pen, thickness / 2, region);
  std::size_t number = 0;
  lines.for_each(
      [&](std::span<const Point> line) { stroker.outline(line, lines.closed[number++]); });
}

}  // namespace appl::render
