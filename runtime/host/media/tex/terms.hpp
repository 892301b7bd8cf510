#pragma once

#include <appl/formula.hpp>

namespace appl::tex {

/// Anything that marks a term in TeX can change the spacing round it. So a formula is set twice:
/// bare, for its glyphs, and with each term in a colour of its own, to tell whose they are.
struct Marking {
  std::string bare;
  std::string marked;
  /// What each colour stands for: a term, after those round it. Colour 0 is in none.
  std::vector<std::vector<Symbol::Term>> terms{{}};
};

/// The braces of the TeX must be balanced. Throws Failure.
Marking mark_terms(std::string_view tex);

}  // namespace appl::tex
