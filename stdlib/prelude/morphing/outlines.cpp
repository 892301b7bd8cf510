#include "stdlib/prelude/morphing/outlines.hpp"

#include <Eigen/Core>
#include <optional>

#include "runtime/frame/stopping.hpp"
#include "stdlib/prelude/morphing/rings.hpp"

namespace appl::stdlib {
namespace {

/// Places on each outline that are compared to find the best start. It divides by 3, 4, 5, 6 and 8,
/// so the corners of regular shapes fall on them.
constexpr int samples = 240;
using Samples = Eigen::Matrix<double, 2, samples>;

Contour just(Point point) { return {{point}, {0}, true}; }

Point at_fraction(const Contour& contour, double fraction) {
  return contour.at(fraction * contour.length());
}

using Rings = std::span<const Ring*>;
using Pairs = std::vector<std::pair<const Ring*, const Ring*>>;

/// The nearest first. Those that are left over are paired with null.
void pair_few(Rings from, Rings to, Pairs& pairs) {
  std::vector<std::tuple<double, std::size_t, std::size_t>> costs;
  for (std::size_t a = 0; a < from.size(); ++a) {
    for (std::size_t b = 0; b < to.size(); ++b) {
      const double growth = std::abs(from[a]->contour.length() - to[b]->contour.length()) / 4;
      costs.emplace_back(length(from[a]->box.centre() - to[b]->box.centre()) + growth, a, b);
    }
  }
  std::ranges::sort(costs);
  for (const auto& [cost, a, b] : costs) {
    if (from[a] && to[b])
      pairs.emplace_back(std::exchange(from[a], nullptr), std::exchange(to[b], nullptr));
  }
  for (const Ring* ring : from) {
    if (ring) pairs.emplace_back(ring, nullptr);
  }
  for (const Ring* ring : to) {
    if (ring) pairs.emplace_back(nullptr, ring);
  }
}

/// Many are first cut into halves that lie apart, and each half is paired with its like.
void pair_rings(Rings from, Rings to, Pairs& pairs) {
  constexpr std::size_t few = 48;
  allow_stop();
  if (std::min(from.size(), to.size()) <= few) return pair_few(from, to, pairs);
  Box spread;
  for (const Ring* ring : from) spread.include(ring->box.centre());
  const auto axis = spread.size().x > spread.size().y ? &Point::x : &Point::y;
  for (const Rings side : {from, to}) {
    std::ranges::nth_element(
        side, side.begin() + std::ssize(side) / 2, {},
        [axis](const Ring* ring) { return std::pair(ring->box.centre().*axis, ring); });
  }
  pair_rings(from.first(from.size() / 2), to.first(to.size() / 2), pairs);
  pair_rings(from.subspan(from.size() / 2), to.subspan(to.size() / 2), pairs);
}

/// Of a few places along it.
Point nearest_on(const Ring& ring, Point point) {
  std::array<Point, 24> places{};
  for (std::size_t at = 0; at < places.size(); ++at)
    places[at] = at_fraction(ring.contour, static_cast<double>(at) / places.size());
  return std::ranges::min(places, {}, [point](Point place) { return length(place - point); });
}

std::vector<const Ring*> outlines_among(const std::vector<Ring>& rings) {
  std::vector<const Ring*> found;
  for (const Ring& ring : rings) {
    if (!ring.is_hole) found.push_back(&ring);
  }
  return found;
}

std::vector<const Ring*> holes_of(const Ring* ring, const std::vector<Ring>& rings) {
  std::vector<const Ring*> found;
  for (std::size_t at = 0; ring && at < ring->holes.size(); ++at)
    found.push_back(&rings[ring->holes[at]]);
  return found;
}

Samples sample(const Contour& contour) {
  Samples points;
  for (int i = 0; i < samples; ++i) {
    const Point point = at_fraction(contour, i / (contour.closed ? samples : samples - 1.0));
    points.col(i) << point.x, point.y;
  }
  return points;
}

/// The closed contour, starting where it is nearest in all to `fixed`, and that distance.
std::pair<Contour, double> best_start(const Contour& fixed, const Contour& turning) {
  const Samples a = sample(fixed);
  const Samples b = sample(turning);
  std::pair best{Box::far, 0};
  for (int shift = 0; shift < (turning.closed ? samples : 1); ++shift) {
    const double travel =
        (a.leftCols(samples - shift) - b.rightCols(samples - shift)).squaredNorm() +
        (a.rightCols(shift) - b.leftCols(shift)).squaredNorm();
    best = std::min(best, {travel, shift});
  }
  if (best.second == 0) return {turning, best.first};
  const double start = turning.length() * best.second / samples;
  Contour turned{.closed = true};
  turned.add(turning.at(start));
  for (const bool wrapped : {false, true}) {
    for (std::size_t i = 1; i < turning.points.size(); ++i) {
      allow_stop_at(i);
      if ((turning.distances[i] <= start) == wrapped) turned.add(turning.points[i]);
    }
  }
  turned.add(turned.points[0]);
  return {turned, best.first};
}

/// Turns `b` to suit `a`.
void align_to(const Contour& a, Contour& b) {
  auto [forward, travel] = best_start(a, b);
  if (!a.closed || !b.closed) {
    // An open line has no inside, so it may be followed either way.
    auto [backward, other_travel] = best_start(a, reversed(b));
    if (other_travel < travel) forward = std::move(backward);
  }
  b = std::move(forward);
}

bool runs_against(const Contour& contour, const Ring* ring) {
  return ring && contour.closed && contour.signed_area() * ring->contour.signed_area() < 0;
}

Point held_in(const Box& box, Point point) {
  if (box.empty()) return point;
  return {std::clamp(point.x, box.low.x, box.high.x), std::clamp(point.y, box.low.y, box.high.y)};
}

/// `lone` is where a ring with no partner comes from or goes to.
std::array<Contour, 2> aligned(const Ring* from, const Ring* to, Point lone, bool from_fixed,
                               bool to_fixed) {
  std::array both{from ? from->contour : just(lone), to ? to->contour : just(lone)};
  auto& [a, b] = both;
  const bool flips_from = from_fixed && from && from->was_reversed;
  const bool flips_to = to_fixed && to && to->was_reversed;
  if (from_fixed ? flips_from : flips_to) a = reversed(a);
  if (to_fixed ? flips_to : flips_from) b = reversed(b);
  if (a.length() == 0 || b.length() == 0 || (from_fixed && to_fixed)) return both;
  if (to_fixed || (!from_fixed && a.closed && !b.closed)) {
    align_to(b, a);
  } else {
    align_to(a, b);
  }
  return both;
}

}  // namespace

OutlineMorph::OutlineMorph(const Path& from, Look from_look, const Path& to, Look to_look) {
  const auto add = [this](const std::array<Contour, 2>& both) {
    const auto& [a, b] = both;
    // Every corner of either is kept.
    std::vector<double> fractions{0, 1};
    for (const Contour* contour : {&a, &b}) {
      if (contour->length() == 0) continue;
      for (const double distance : contour->distances)
        fractions.push_back(distance / contour->length());
    }
    sort_stoppably(fractions, std::less());
    fractions.erase(std::unique(fractions.begin(), fractions.end()), fractions.end());
    for (const double fraction : fractions) {
      allow_stop();
      if (fraction == 0) {
        from_.move_to(at_fraction(a, 0));
      } else {
        from_.line_to(at_fraction(a, fraction));
      }
      to_.push_back(at_fraction(b, fraction));
    }
    if (a.closed && b.closed) from_.close();
  };
  const std::vector<Ring> starts = rings_of(from);
  const std::vector<Ring> ends = rings_of(to);
  const std::array boxes{bounds(from), bounds(to)};
  // Holes pair only inside outlines that are paired, and one with no partner stays in its outline.
  struct Task {
    std::vector<const Ring*> from, to;
    std::optional<Point> from_lone{}, to_lone{};
    std::optional<std::array<bool, 2>> outlines_reversed{};
  };
  for (std::vector tasks{Task{outlines_among(starts), outlines_among(ends)}}; !tasks.empty();) {
    Task task = std::move(tasks.back());
    tasks.pop_back();
    Pairs pairs;
    pair_rings(task.from, task.to, pairs);
    const Pairs::value_type* last_whole = nullptr;
    for (const auto& pair : pairs) {
      const auto& [start, end] = pair;
      if (start && end) last_whole = &pair;
      const Point centre = (start ? start : end)->box.centre();
      Point lone = (start ? task.to_lone : task.from_lone).value_or(centre);
      if (last_whole && (start ? to_look : from_look).is_stroked)
        lone = nearest_on(*(start ? last_whole->second : last_whole->first), centre);
      if ((start ? to_look : from_look).has_gradient) lone = held_in(boxes[start ? 1 : 0], lone);
      std::array both = aligned(start, end, lone, from_look.is_fixed, to_look.is_fixed);
      const std::array is_reversed = task.outlines_reversed.value_or(
          std::array{runs_against(both[0], start), runs_against(both[1], end)});
      // A hole must run against its outline, however that was turned.
      for (const auto& [side, ring] : {std::pair(0, start), std::pair(1, end)}) {
        if (ring && runs_against(both[side], ring) != is_reversed[side])
          both[side] = reversed(both[side]);
      }
      add(both);
      const auto inside = [&](const Ring* ring, Look look) {
        if (!ring) return lone;
        return look.is_stroked ? nearest_on(*ring, centre) : ring->box.centre();
      };
      tasks.push_back({holes_of(start, starts), holes_of(end, ends), inside(start, from_look),
                       inside(end, to_look), is_reversed});
    }
  }
}

Path OutlineMorph::at(double t) const {
  Path path = from_;
  for (std::size_t i = 0; i < to_.size(); ++i) path.points[i] = lerp(path.points[i], to_[i], t);
  return path;
}

}  // namespace appl::stdlib
