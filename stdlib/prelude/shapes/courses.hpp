#pragma once

#include "runtime/frame/triples.hpp"
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {

/// A run of straight pieces in three dimensions, measured along its length.
struct Track {
  explicit Track(std::span<const Triple> places = {});
  void add(Triple place);

  [[nodiscard]] double length() const { return distances.empty() ? 0 : distances.back(); }
  [[nodiscard]] Triple at(double distance) const;
  /// The way that it runs there.
  [[nodiscard]] Triple heading_at(double distance) const;

  std::vector<Triple> points;
  std::vector<double> distances;
};

/// As a flat line with this SMOOTHNESS and CORNER is. A closed one ends with its first place.
std::vector<Triple> smoothed(std::vector<Triple> places, bool closed, double smoothness,
                             double corner);
/// The part between two shares of its whole length.
vm::Course trimmed(const vm::Course& course, double from, double to);
double length_of(const vm::Course& course);

/// Of a picture's outlines, flat or not, in the coordinates of a frame. Points make one run.
vm::Course course_in(vm::Scene& scene, Picture& picture, const Picture& frame);

}  // namespace appl::stdlib
