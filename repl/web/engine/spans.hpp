#pragma once

#include "web/engine/font_shelf.hpp"

namespace appl::web {

/// How some of a text looks. Lengths are in the whole text's font size.
struct Span {
  std::size_t begin = 0;  ///< In bytes. It lasts until the next.
  FontChoice font{};
  double size = 1;
  double rise = 0;
  double letter_spacing = 0;
  std::string features{};
  std::optional<Colour> colour{};
  float opacity = 1;
  std::optional<Colour> background{};
  float background_opacity = 1;
  int underlines = 0;
  bool overline = false;
  bool struck = false;
  std::optional<Colour> line_colour{};
};

struct SpannedText {
  std::string text;
  std::vector<Span> spans;
};

/// Takes the tags out of Pango's markup, without Pango. Throws Failure.
SpannedText read_spans(const std::string& markup, const Span& plain, FontShelf& fonts);

}  // namespace appl::web
