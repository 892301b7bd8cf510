#pragma once

#include "runtime/host/media/svg/importer.hpp"

namespace appl::svg {

/// A piece of text in one style, shaped along a baseline from 0,0, in the element's own units.
struct Run {
  struct Glyph {
    Path outline;  ///< About its own place.
    double x;      ///< Its place.
    double advance;
    std::size_t character;  ///< Which of the text's it starts at.
  };

  std::vector<Glyph> glyphs{};  ///< From left to right.
  double width = 0;
  double ascent = 0;
  double descent = 0;
};

Run shaped(Importer& importer, std::string_view text, const Style& style);

/// Its underline and the like, as far as its style asks for them.
Path rules_along(const Run& run, const Style& style);

/// The bytes of each character.
std::vector<std::string_view> characters_of(std::string_view text);

}  // namespace appl::svg
