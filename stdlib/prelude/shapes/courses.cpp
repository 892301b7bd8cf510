#include "stdlib/prelude/shapes/courses.hpp"

#include "runtime/frame/path.hpp"
#include "runtime/picture/depth.hpp"
#include "runtime/picture/outline.hpp"

namespace appl::stdlib {
namespace {

/// The piece of a track that holds a distance, by the point at its end.
std::size_t piece_at(const Track& track, double distance) {
  const auto next = std::ranges::upper_bound(track.distances, distance) - track.distances.begin();
  return std::clamp<std::size_t>(next, 1, track.points.size() - 1);
}

void add_cubic(std::vector<Triple>& run, const std::array<Triple, 4>& c, double allowed) {
  const double bend = std::max(norm(c[0] - c[1] * 2 + c[2]), norm(c[1] - c[2] * 2 + c[3]));
  const auto pieces =
      static_cast<int>(std::clamp(std::ceil(std::sqrt(0.75 * bend / allowed)), 1.0, 64.0));
  for (int piece = 1; piece <= pieces; ++piece) {
    const double t = 1.0 * piece / pieces;
    const double u = 1 - t;
    run.push_back(c[0] * (u * u * u) + c[1] * (3 * u * u * t) + c[2] * (3 * u * t * t) +
                  c[3] * (t * t * t));
  }
}

}  // namespace

Track::Track(std::span<const Triple> places) {
  for (const Triple place : places) add(place);
}

void Track::add(Triple place) {
  if (!points.empty() && points.back() == place) return;
  distances.push_back(points.empty() ? 0 : length() + norm(place - points.back()));
  points.push_back(place);
}

Triple Track::at(double distance) const {
  if (points.size() == 1) return points[0];
  const std::size_t end = piece_at(*this, distance);
  const double run = distances[end] - distances[end - 1];
  return part_way(points[end - 1], points[end],
                  run > 0 ? std::clamp((distance - distances[end - 1]) / run, 0.0, 1.0) : 1);
}

Triple Track::heading_at(double distance) const {
  if (points.size() == 1) return {1, 0, 0};
  const std::size_t end = piece_at(*this, distance);
  return unit(points[end] - points[end - 1], {1, 0, 0});
}

std::vector<Triple> smoothed(std::vector<Triple> places, bool closed, double smoothness,
                             double corner) {
  if (places.size() > 2) places.erase(std::unique(places.begin(), places.end()), places.end());
  if (closed && places.size() > 1 && places.front() == places.back()) places.pop_back();
  const auto count = std::ssize(places);
  if (count < 3 || (smoothness == 0 && corner <= 0)) {
    if (closed) places.push_back(places[0]);
    return places;
  }
  Extent extent;
  for (const Triple place : places) extent.include(place);
  const double allowed = 5e-5 * norm(extent.size()) + 1e-300;
  const auto at = [&](std::ptrdiff_t index) {
    return places[closed ? (index + count) % count
                         : std::clamp<std::ptrdiff_t>(index, 0, count - 1)];
  };
  std::vector<Triple> run;
  for (std::ptrdiff_t index = 0; smoothness == 0 && index < count; ++index) {
    const Triple back = at(index - 1) - at(index);
    const Triple on = at(index + 1) - at(index);
    const double half_turn = std::acos(std::clamp(-dot(unit(back), unit(on)), -1.0, 1.0)) / 2;
    const double cut = std::min({corner * std::tan(half_turn), norm(back) / 2, norm(on) / 2});
    const double handle =
        half_turn > 1e-6 ? cut * (1 - 4.0 / 3 * std::tan(half_turn / 2) / std::tan(half_turn)) : 0;
    run.push_back(at(index) + unit(back) * cut);
    add_cubic(run,
              {run.back(), at(index) + unit(back) * handle, at(index) + unit(on) * handle,
               at(index) + unit(on) * cut},
              allowed);
  }
  if (smoothness == 0) {
    if (closed) run.push_back(run[0]);
    return run;
  }
  run.push_back(places[0]);
  for (std::ptrdiff_t index = 1; index < count + (closed ? 1 : 0); ++index) {
    const double piece = norm(at(index) - at(index - 1));
    const auto handle = [&](std::ptrdiff_t own) {
      const Triple way = (at(own + 1) - at(own - 1)) * (1.0 / 6);
      return way * (smoothness * (norm(way) > piece ? piece / norm(way) : 1));
    };
    add_cubic(
        run,
        {at(index - 1), at(index - 1) + handle(index - 1), at(index) - handle(index), at(index)},
        allowed);
  }
  return run;
}

double length_of(const vm::Course& course) {
  double total = 0;
  for (const std::vector<Triple>& run : course) {
    for (std::size_t at = 1; at < run.size(); ++at) total += norm(run[at] - run[at - 1]);
  }
  return total;
}

vm::Course trimmed(const vm::Course& course, double from, double to) {
  if (from <= 0 && to >= 1) return course;
  const double total = length_of(course);
  vm::Course part;
  double passed = 0;
  for (const std::vector<Triple>& run : course) {
    const Track track(run);
    const double first = std::max(from * total - passed, 0.0);
    const double last = std::min(to * total - passed, track.length());
    passed += track.length();
    if (first >= last) continue;
    std::vector<Triple>& kept = part.emplace_back(1, track.at(first));
    for (std::size_t at = piece_at(track, first); at < piece_at(track, last); ++at)
      kept.push_back(track.points[at]);
    kept.push_back(track.at(last));
  }
  return part;
}

vm::Course course_in(vm::Scene& scene, Picture& picture, const Picture& frame) {
  vm::Course all;
  bool after_point = false;
  for (Picture* shape : scene.reach(picture, vm::Scene::Reach::Flat)) {
    if (!shape->has_ink()) continue;
    const Point anchor = vm::outline_placement(scene, *shape, *shape).at;
    const Placing placing = vm::placing_in(*shape, frame) * Placing{.at = {anchor.x, anchor.y, 0}};
    if (shape->is_point()) {
      (std::exchange(after_point, true) ? all.back() : all.emplace_back()).push_back(placing.at);
      continue;
    }
    after_point = false;
    vm::Course own = shape->content().course(scene, *shape);
    for (const Contour& contour :
         own.empty() ? flatten(*vm::outline_of(scene, *shape)) : std::vector<Contour>()) {
      std::vector<Triple>& run = own.emplace_back();
      for (const Point point : contour.points) run.push_back({point.x, point.y, 0});
    }
    for (std::vector<Triple>& run : own) {
      std::ranges::transform(run, run.begin(), placing);
      if (!run.empty()) all.push_back(std::move(run));
    }
  }
  return all;
}

}  // namespace appl::stdlib
