#pragma once

#include <pango/pango.h>

#include <appl/frame.hpp>

namespace appl {

/// What markup says of a run of glyphs, beyond its font. Lengths are in font sizes.
struct Decoration {
  /// A line along the run, such as an underline.
  struct Rule {
    double top;  ///< Above the baseline.
    double thickness;
    std::optional<Colour> colour;  ///< If it is not that of the letters.
    bool wavy = false;
  };

  explicit Decoration(const PangoAnalysis& run);

  std::optional<Colour> colour;
  float opacity = 1;
  std::optional<Colour> background;
  std::vector<Rule> rules;
};

double in_ems(double pango_units);

/// Between two places on a baseline. It runs anticlockwise.
Path outline_of(const Decoration::Rule& rule, Point start, double width);

}  // namespace appl
