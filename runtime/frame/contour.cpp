// Measuring paths, as straight pieces.
#include "runtime/frame/path.hpp"

namespace appl {
namespace {

using Verb = Path::Verb;

/// Fine enough that lengths and areas are right to seven digits.
constexpr double measuring_tolerance = 1e-8;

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
  constexpr double most_pieces = 4096;
  const double allowed = tolerance * length(bounds(path).size());
  std::vector<Contour> contours;
  path.for_each([&](Verb verb, const Point* at) {
    if (verb == Verb::Move) contours.emplace_back();
    Contour& contour = contours.back();
    if (verb == Verb::Close) {
      contour.closed = true;
      if (contour.points.back() != contour.points.front()) contour.add(contour.points.front());
    } else if (verb == Verb::Cubic) {
      const int pieces = pieces_for(at - 1, allowed, most_pieces);
      for (int piece = 1; piece <= pieces; ++piece)
        contour.add(cubic_at(at - 1, static_cast<double>(piece) / pieces));
    } else {
      contour.add(*at);
    }
  });
  return contours;
}

double length(const Path& path) {
  double total = 0;
  for (const Contour& contour : flatten(path, measuring_tolerance)) total += contour.length();
  return total;
}

double area(const Path& path) {
  double total = 0;
  for (const Contour& contour : flatten(path, measuring_tolerance)) total += contour.signed_area();
  return std::abs(total);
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
