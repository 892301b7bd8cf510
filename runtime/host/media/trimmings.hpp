#pragma once

#include <appl/host.hpp>

namespace appl {

/// What a text has besides its glyphs: underlines, other rules, and backgrounds.
class Trimmings {
public:
  /// Those of one colour are one path, so that no seam shows where two meet.
  void add_patch(const Path& outline, Colour colour, bool behind);
  /// The rule is made to run the same way round as the font's outlines, or it would cut holes.
  void add_rule(Path& letter, Path rule);
  /// Gives a text its patches and its whole path, and moves the middle of its box to 0,0.
  void finish(TextOutline& outline) const;

private:
  struct Patch {
    Path path;
    Colour colour;
    bool behind = false;
  };

  std::vector<Patch> patches_;
  bool clockwise_ = true;
};

}  // namespace appl
