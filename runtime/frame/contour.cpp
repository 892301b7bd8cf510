// Measuring paths, as straight pieces.
#include "runtime/frame/path.hpp"
#include "runtime/frame/stopping.hpp"

namespace appl {
namespace {

using Verb = Path::Verb;

/// Fine enough that lengths and areas are right to seven digits.
constexpr double measuring_tolerance = 1e-8;

/// Calls `begin` for each outline, `add` with each corner of its straight pieces, and `close`.
void trace(const Path& path, double tolerance, auto begin, auto add, auto close) {
  constexpr double most_pieces = 4096;
  const double allowed = tolerance * length(bounds(path).size());
  path.for_each([&](Verb verb, const Point* at) {
    if (verb == Verb::Move) begin(*at);
    if (verb == Verb::Line) add(*at);
    if (verb == Verb::Close) close();
    if (verb != Verb::Cubic) return;
    allow_stop();
    const int pieces = pieces_for(at - 1, allowed, most_pieces);
    for (int piece = 1; piece <= pieces; ++piece)
      add(cubic_at(at - 1, static_cast<double>(piece) / pieces));
  });
}

/// Adds up `measure(start, from, to)` for each piece. Kept as contours, they could fill the memory.
double sum_over_pieces(const Path& path, auto measure) {
  double sum = 0;
  Point start, last;
  const auto add = [&](Point next) { sum += measure(start, std::exchange(last, next), next); };
  trace(
      path, measuring_tolerance, [&](Point first) { start = last = first; }, add,
      [&] { add(start); });
  return sum;
}

}  // namespace

void Contour::add(Point point) {
  distances.push_back(points.empty() ? 0 : distances.back() + appl::length(point - points.back()));
  points.push_back(point);
}

Point Contour::at(double distance) const {
  const auto next =
      static_cast<std::size_t>(std::ranges::upper_bound(distances, distance) - distances.begin());
  if (next == 0) return points.front();
  if (next == points.size()) return points.back();
  return lerp(points[next - 1], points[next],
              (distance - distances[next - 1]) / (distances[next] - distances[next - 1]));
}

double Contour::heading_at(double distance) const {
  const double step = length() * 1e-4;
  distance = std::clamp(distance, 0.0, length());
  const Point along = at(distance + step) - at(distance - step);
  return std::atan2(along.y, along.x);
}

double Contour::signed_area() const {
  double twice = 0;
  for (std::size_t i = 1; i < points.size(); ++i)
    twice += cross(points[i - 1] - points[0], points[i] - points[0]);
  return twice / 2;
}

int Contour::winding_about(Point point) const {
  int winding = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Point a = points[i] - point;
    const Point b = points[(i + 1) % points.size()] - point;
    if (a.y <= 0 && b.y > 0 && cross(a, b) > 0) ++winding;
    if (a.y > 0 && b.y <= 0 && cross(a, b) < 0) --winding;
  }
  return winding;
}

std::vector<Contour> flatten(const Path& path, double tolerance) {
  std::vector<Contour> contours;
  const auto close = [&] {
    Contour& contour = contours.back();
    contour.closed = true;
    if (contour.points.back() != contour.points.front()) contour.add(contour.points.front());
  };
  trace(
      path, tolerance, [&](Point first) { contours.emplace_back().add(first); },
      [&](Point next) { contours.back().add(next); }, close);
  return contours;
}

double length(const Path& path) {
  return sum_over_pieces(path,
                         [](Point /*start*/, Point from, Point to) { return length(to - from); });
}

double area(const Path& path) {
  return std::abs(sum_over_pieces(path, [](Point start, Point from,
                                           Point to) { return cross(from - start, to - start); })) /
         2;
}

double distance_to_ink(const Path& path, Point place, bool filled, double thickness) {
  double least = Box::far;
  int winding = 0;
  for (const Contour& contour : flatten(path, 1e-3)) {
    winding += contour.winding_about(place);
    for (std::size_t i = 1; i < contour.points.size(); ++i) {
      const Point along = contour.points[i] - contour.points[i - 1];
      const Point offset = place - contour.points[i - 1];
      const double squared = dot(along, along);
      const double t = squared > 0 ? dot(offset, along) / squared : 0;
      least = std::min(least, length(offset - along * std::clamp(t, 0.0, 1.0)));
    }
  }
  return winding != 0 && filled ? 0 : std::max(0.0, least - thickness / 2);
}

Path trim(const Path& path, double from, double to) {
  const std::vector<Contour> contours = flatten(path);
  double total = 0;
  for (const Contour& contour : contours) total += contour.length();
  from *= total;
  to *= total;
  Path part;
  for (const Contour& contour : contours) {
    if (from < contour.length() && to > 0 && from < to) {
      part.move_to(contour.at(from));
      for (std::size_t i = 0; i < contour.points.size(); ++i) {
        if (contour.distances[i] > from && contour.distances[i] < to)
          part.line_to(contour.points[i]);
      }
      part.line_to(contour.at(to));
    }
    from -= contour.length();
    to -= contour.length();
  }
  return part;
}

}  // namespace appl
