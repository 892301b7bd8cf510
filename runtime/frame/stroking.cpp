// The region is a heap of small pieces that all run the same way round: strips, joins and caps.
// They are worked out where the pen is round, and then squashed by its nib.
#include "runtime/frame/stroking.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "runtime/frame/cropping.hpp"
#include "runtime/frame/extent.hpp"

namespace appl {
namespace {

/// How far an edge may stray, in pixels.
constexpr double edge_tolerance = 0.05;

Point unit(Point way) { return way * (1 / length(way)); }
Point left_of(Point way) { return {-way.y, way.x}; }

/// A place on an outline, and the direction in which that runs there.
struct Station {
  Point at;
  Point way;
};

/// The curve must not be a single point.
Station start_of(const Cubic& curve) {
  const double speck = 1e-9 * length(box_around(curve).size());
  const Point* next = std::find_if(&curve[1], &curve[3],
                                   [&](Point each) { return length(each - curve[0]) > speck; });
  return {curve[0], unit(*next - curve[0])};
}

Station end_of(const Cubic& curve) {
  return {curve[3], start_of({curve[3], curve[2], curve[1], curve[0]}).way * -1};
}

/// By Gauss's rule of three points, on each of many parts.
double length_of(const Cubic& curve) {
  constexpr int parts = 16;
  double sum = 0;
  for (int part = 0; part < parts; ++part) {
    for (const auto& [place, weight] :
         {std::pair(-std::sqrt(0.6), 5.0), {0, 8}, {std::sqrt(0.6), 5}}) {
      const double t = (part + (1 + place) / 2) / parts;
      sum += weight * length(lerp(lerp(curve[1] - curve[0], curve[2] - curve[1], t),
                                  lerp(curve[2] - curve[1], curve[3] - curve[2], t), t));
    }
  }
  return 3 * sum / (18 * parts);
}

class Stroker {
public:
  Stroker(const Pen& pen, double thickness, const Box& window)
      : pen_(pen), half_(thickness / 2), window_(window) {
    const Box seen = bounds(box_path(window), inverse(pen.nib));
    centre_ = seen.centre();
    radius_ = length(seen.size()) / 2;
    for (std::size_t at = 0; at < pen.dashes.size() * (1 + pen.dashes.size() % 2); ++at)
      dash_edges_.push_back(dash_edges_.back() + pen.dashes[at % pen.dashes.size()]);
    if (is_dashed() && pen.cap != Pen::Cap::Butt) cap_reach_ = half_;
  }

  Path run(const Path& path) {
    Point start, at;
    const auto line_to = [&](Point to) {
      add_segment({at, lerp(at, to, 1.0 / 3), lerp(at, to, 2.0 / 3), to});
    };
    transformed(path, inverse(pen_.nib))->for_each([&](Path::Verb verb, const Point* points) {
      if (verb == Path::Verb::Line || verb == Path::Verb::Close)
        line_to(verb == Path::Verb::Line ? points[0] : start);
      if (verb == Path::Verb::Cubic) add_segment({at, points[0], points[1], points[2]});
      if (verb == Path::Verb::Move || verb == Path::Verb::Close)
        end_outline(verb == Path::Verb::Close);
      if (verb == Path::Verb::Move) start = points[0];
      at = verb == Path::Verb::Close ? start : points[verb == Path::Verb::Cubic ? 2 : 0];
    });
    end_outline(false);
    return std::move(region_);
  }

private:
  [[nodiscard]] bool is_dashed() const { return dash_edges_.size() > 1; }

  [[nodiscard]] bool is_inked(double distance) const {
    if (!is_dashed()) return true;
    const double phase = distance + pen_.dash_offset;
    const double within = phase - std::floor(phase / dash_edges_.back()) * dash_edges_.back();
    return (std::ranges::upper_bound(dash_edges_, within) - dash_edges_.begin()) % 2 == 1;
  }

  [[nodiscard]] bool is_near(Point point, double reach) const {
    return length(point - centre_) < radius_ + reach;
  }

  void add_polygon(std::vector<Point> corners) {
    double area = 0;
    for (std::size_t at = 2; at < corners.size(); ++at)
      area += cross(corners[at - 1] - corners[0], corners[at] - corners[0]);
    if (area < 0) std::ranges::reverse(corners);
    if (area != 0) add_piece(polyline_path(corners, true), {});
  }

  void add_piece(const Path& piece, Point place) {
    const Transform to_pixels = pen_.nib * shift_by(place);
    if (!overlap(bounds(piece, to_pixels), window_).empty())
      append(region_, cropped(piece, to_pixels, window_));
  }

  void add_disc(Point centre) {
    if (is_near(centre, half_)) add_piece(fine_circle(half_, half_), centre);
  }

  void add_cap(Point at, Point outward) {
    const Point side = left_of(outward) * half_;
    if (pen_.cap == Pen::Cap::Round) add_disc(at);
    if (pen_.cap == Pen::Cap::Square)
      add_polygon({at + side, at - side, at - side + outward * half_, at + side + outward * half_});
  }

  void add_join(const Station& in, const Station& out) {
    if (pen_.join == Pen::Join::Round && half_ * length(out.way - in.way) > edge_tolerance)
      return add_disc(in.at);
    const double outward = cross(in.way, out.way) > 0 ? -half_ : half_;
    const Point from = left_of(in.way) * outward;
    const Point to = left_of(out.way) * outward;
    const double straightness = 1 + dot(in.way, out.way);
    // Cairo judges a corner as it is seen, and a corner must not change as the camera nears it.
    const double as_seen = 1 + dot(unit(pen_.nib(in.way)), unit(pen_.nib(out.way)));
    const bool pointed =
        pen_.join == Pen::Join::Miter && as_seen * pen_.miter_limit * pen_.miter_limit >= 2;
    add_polygon({in.at, in.at + from, in.at + (from + to) * (pointed ? 1 / straightness : 0.5),
                 in.at + to});
  }

  void add_strip(const Station& from, const Station& to) {
    const Point first = left_of(from.way) * half_;
    const Point last = left_of(to.way) * half_;
    if (length(last - first) < length(to.at - from.at))
      return add_polygon(
          {from.at + first, from.at, from.at - first, to.at - last, to.at, to.at + last});
    // On a tight bend its ends cross, and only triangles have one way round.
    for (const double side : {-1, 1}) {
      add_polygon({from.at, to.at, to.at + last * side});
      add_polygon({from.at, to.at + last * side, from.at + first * side});
    }
  }

  /// Of a stretch that is as good as straight, which may be far longer than the window.
  void add_dashes(const Station& from, const Station& to) {
    const double run = length(to.at - from.at);
    const double begins = std::exchange(travelled_, travelled_ + run) + pen_.dash_offset;
    if (!is_dashed()) return add_strip(from, to);
    if (run == 0) return;
    const auto station = [&](double along) {
      return Station{lerp(from.at, to.at, along / run),
                     along == 0     ? from.way
                     : along == run ? to.way
                                    : unit(lerp(from.way, to.way, along / run))};
    };
    const double nearest = dot(centre_ - from.at, to.at - from.at) / run;
    const double least = std::max(nearest - radius_ - half_, 0.0);
    const double most = std::min(nearest + radius_ + half_, run);
    const double period = dash_edges_.back();
    const double first_round = std::floor((begins + least) / period) * period - begins;
    for (int round = 0; round * period <= most - least + period; ++round) {
      for (std::size_t edge = 0; edge + 1 < dash_edges_.size(); edge += 2) {
        const double on = first_round + round * period + dash_edges_[edge];
        const double off = first_round + round * period + dash_edges_[edge + 1];
        if (off < least || on > most) continue;
        add_strip(station(std::max(on, 0.0)), station(std::min(off, run)));
        if (on >= 0) add_cap(station(on).at, station(on).way * -1);
        if (off <= run) add_cap(station(off).at, station(off).way);
      }
    }
  }

  /// Whether the window lies wholly ahead of the pen, or behind it, all along a gentle curve.
  [[nodiscard]] bool passes_by(const Station& from, const Station& to) const {
    const auto [behind, ahead] =
        std::minmax({dot(centre_ - from.at, from.way), dot(centre_ - to.at, to.way)});
    return behind > 2 * (radius_ + cap_reach_) || ahead < -2 * (radius_ + cap_reach_);
  }

  void add_curve(const Cubic& curve, const Station& from, const Station& to, int depth) {
    constexpr int deepest = 30;
    constexpr double gentle = 0.02;
    const Box hull = box_around(curve);
    const double size = length(hull.size());
    const Point chord = unit(to.at - from.at);
    const double turn = length(from.way - chord) + length(to.way - chord);
    if (!is_near(hull.centre(), size / 2 + 1.5 * half_) || (turn < gentle && passes_by(from, to))) {
      travelled_ += is_dashed() ? length_of(curve) : 0;
    } else if (turn * (size + half_ * turn) < 8 * edge_tolerance) {
      add_dashes(from, to);
    } else if (depth == deepest || size < edge_tolerance) {
      if (is_inked(travelled_)) add_disc(from.at);  // It is a cusp.
    } else {
      const Cubic second = part_of(curve, 0.5, 1);
      const Station middle = start_of(second);
      add_curve(part_of(curve, 0, 0.5), from, middle, depth + 1);
      add_curve(second, middle, to, depth + 1);
    }
  }

  void add_segment(const Cubic& curve) {
    if (length(box_around(curve).size()) < 1e-3) {
      dot_ = curve[0];
      return;
    }
    const Station from = start_of(curve);
    if (first_ && is_inked(travelled_)) add_join(last_, from);
    if (!first_) first_ = from;
    last_ = end_of(curve);
    add_curve(curve, from, last_, 0);
  }

  void end_outline(bool closed) {
    if (!first_ && dot_ && pen_.cap == Pen::Cap::Round) add_disc(*dot_);
    if (first_ && closed && is_inked(0) && is_inked(travelled_)) {
      add_join(last_, *first_);
    } else if (first_) {
      if (is_inked(0)) add_cap(first_->at, first_->way * -1);
      if (is_inked(travelled_)) add_cap(last_.at, last_.way);
    }
    first_.reset();
    dot_.reset();
    travelled_ = 0;
  }

  const Pen& pen_;
  double half_;
  Box window_;
  Point centre_;  ///< Of a circle round the window.
  double radius_;
  std::vector<double> dash_edges_{0};  ///< From the start of the pattern, which the last ends.
  double cap_reach_ = 0;
  Path region_;

  // Of the outline in hand.
  std::optional<Station> first_;
  Station last_{};
  std::optional<Point> dot_;  ///< Where it had a piece of no length.
  double travelled_ = 0;
};

}  // namespace

/// They would also take for ever to make. Caps fill the gaps long before that, and cost more.
bool has_invisible_dashes(const Pen& pen, double thickness) {
  const Transform& nib = pen.nib;
  const double least_stretch =
      nib == Transform{}
          ? 1
          : std::abs(determinant(nib)) / std::hypot(scale_of(nib), length({nib.xy, nib.yy}));
  const double finest = std::max(0.25, thickness / (pen.cap == Pen::Cap::Butt ? 2000 : 100));
  return !(std::accumulate(pen.dashes.begin(), pen.dashes.end(), 0.0) * least_stretch >= finest);
}

Path stroke_region(const Path& path, const Pen& pen, double thickness, const Box& window) {
  if (!std::isnormal(determinant(pen.nib))) return {};
  return Stroker(pen, thickness, window).run(path);
}

}  // namespace appl
