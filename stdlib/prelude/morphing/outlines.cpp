#include "stdlib/prelude/morphing/outlines.hpp"

#include <Eigen/Core>

#include "runtime/frame/path.hpp"
#include "runtime/frame/stopping.hpp"

namespace appl::vm {
namespace {

/// Places on each outline that are compared to find the best start. It divides by 3, 4, 5, 6 and 8,
/// so the corners of regular shapes fall on them.
constexpr int samples = 240;
using Samples = Eigen::Matrix<double, 2, samples>;

struct Ring {
  Contour contour;
  Point centre{};
  bool hole = false;
  std::size_t outer = 0;  ///< For a hole, the outline that it is cut from.
  const Ring* partner = nullptr;
};

Contour reversed(const Contour& contour) {
  Contour back{.closed = contour.closed};
  for (auto point = contour.points.rbegin(); point != contour.points.rend(); ++point) {
    allow_stop_at(back.points.size());
    back.add(*point);
  }
  return back;
}

Contour just(Point point) { return {{point}, {0}, true}; }

Point at_fraction(const Contour& contour, double fraction) {
  return contour.at(fraction * contour.length());
}

/// Outlines run anticlockwise, and holes clockwise.
std::vector<Ring> rings_of(const Path& path) {
  std::vector<Ring> rings;
  std::vector<Box> boxes;
  for (Contour& contour : flatten(path, 2e-5)) {
    Box& box = boxes.emplace_back();
    for (const Point point : contour.points) box.include(point);
    rings.push_back({std::move(contour), box.centre()});
  }
  for (std::size_t at = 0; at < rings.size(); ++at) {
    allow_stop();
    Ring& ring = rings[at];
    int winding = 0;
    for (std::size_t other = 0; other < rings.size() && ring.contour.closed; ++other) {
      const Box& box = boxes[other];
      const bool encloses = box.low.x <= boxes[at].low.x && box.high.x >= boxes[at].high.x &&
                            box.low.y <= boxes[at].low.y && box.high.y >= boxes[at].high.y;
      const int turns =
          other != at && encloses ? rings[other].contour.winding_about(ring.contour.points[0]) : 0;
      if (turns * ring.contour.signed_area() < 0) ring.outer = other;
      winding += turns;
    }
    ring.hole = winding * ring.contour.signed_area() < 0;
  }
  for (Ring& ring : rings) {
    if (ring.contour.closed && (ring.contour.signed_area() < 0) != ring.hole)
      ring.contour = reversed(ring.contour);
  }
  return rings;
}

/// Pairs the nearest first. Holes pair only inside outlines that are paired.
void pair_up(std::vector<Ring>& from, std::vector<Ring>& to, bool holes) {
  std::vector<std::tuple<double, std::size_t, std::size_t>> costs;
  for (std::size_t a = 0; a < from.size(); ++a) {
    allow_stop();
    for (std::size_t b = 0; b < to.size(); ++b) {
      if (from[a].hole != holes || to[b].hole != holes) continue;
      if (holes && from[from[a].outer].partner != &to[to[b].outer]) continue;
      const double growth = std::abs(from[a].contour.length() - to[b].contour.length()) / 4;
      costs.emplace_back(length(from[a].centre - to[b].centre) + growth, a, b);
    }
  }
  sort_stoppably(costs, std::less());
  for (const auto& [cost, a, b] : costs) {
    if (from[a].partner || to[b].partner) continue;
    from[a].partner = &to[b];
    to[b].partner = &from[a];
  }
}

/// Where a ring with no partner comes from or goes to. A hole stays inside its outline.
Contour vanishing_point(const Ring& ring, const std::vector<Ring>& own) {
  if (!ring.hole) return just(ring.centre);
  const Ring& outer = own[ring.outer];
  return just(outer.partner ? outer.partner->centre : outer.centre);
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

void align(Contour& a, Contour& b) {
  if (a.closed && !b.closed) return align(b, a);
  auto [forward, travel] = best_start(a, b);
  if (!a.closed) {
    // An open line has no inside, so it may be followed either way.
    auto [backward, other_travel] = best_start(a, reversed(b));
    if (other_travel < travel) forward = std::move(backward);
  }
  b = std::move(forward);
}

}  // namespace

Morph::Morph(const Path& from, const Path& to) {
  const auto add = [this](Contour a, Contour b) {
    if (a.length() > 0 && b.length() > 0) align(a, b);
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
      fraction == 0 ? from_.move_to(at_fraction(a, 0)) : from_.line_to(at_fraction(a, fraction));
      to_.push_back(at_fraction(b, fraction));
    }
    if (a.closed && b.closed) from_.close();
  };
  std::vector<Ring> starts = rings_of(from);
  std::vector<Ring> ends = rings_of(to);
  pair_up(starts, ends, false);
  pair_up(starts, ends, true);
  for (const Ring& ring : starts)
    add(ring.contour, ring.partner ? ring.partner->contour : vanishing_point(ring, starts));
  for (const Ring& ring : ends) {
    if (!ring.partner) add(vanishing_point(ring, ends), ring.contour);
  }
}

Path Morph::at(double t) const {
  Path path = from_;
  for (std::size_t i = 0; i < to_.size(); ++i) path.points[i] = lerp(path.points[i], to_[i], t);
  return path;
}

}  // namespace appl::vm
