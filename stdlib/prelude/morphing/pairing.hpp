#pragma once

#include "stdlib/prelude/lettering/formula.hpp"

namespace appl::stdlib {

/// What a script says of how one formula is to become another.
struct Matching {
  /// How the glyphs that have no partner go, or come.
  enum class Manner : std::uint8_t { Fade, Grow, Draw, Slide, Bend };
  static constexpr std::string_view manners = "fade grow draw slide bend";

  /// Each names a term, or is TeX to find: of the old formula, and of the new.
  std::vector<std::pair<std::string, std::string>> pairs{};
  double arc = 0;  ///< The angle through which a glyph turns on its way, anticlockwise.
  std::vector<std::pair<std::string, double>> arcs{};  ///< For parts of the old formula.
  Manner going = Manner::Fade;
  Manner coming = Manner::Fade;
};

/// One glyph's way. An old one may have several, and so may a new one.
struct Trip {
  Picture* from = nullptr;  ///< Null if it comes from nothing.
  Picture* to = nullptr;    ///< Null if it goes to nothing.
  /// For one of those, if it is in a term that travels: how far that goes, and an old glyph of it.
  Point shift{};
  Picture* fellow = nullptr;
  double arc = 0;
};

/// Every glyph of both formulas is in at least one. Those that the script pairs go to each other,
/// then terms of one name, and then runs of like symbols.
std::vector<Trip> pair_glyphs(vm::Machine& machine, Picture& formula, Picture& goal,
                              const Matching& matching);

}  // namespace appl::stdlib
