#pragma once

#include "runtime/host/media/inlays.hpp"
#include "web/engine/spans.hpp"

namespace appl::web {

/// A letter that has been shaped, from 0,0 on its baseline, and has no line yet.
struct Cluster {
  TextOutline::Letter letter;
  const Span* span = nullptr;
  Font* font = nullptr;
  char32_t character = 0;  ///< Its first.
  int level = 0;           ///< Of Unicode's bidirectional algorithm: odd runs from right to left.
  Box reach{};             ///< Below and above the baseline, as its line must.
  bool is_missing = false;
};

/// How far a line of a span's font reaches below and above the baseline.
Box reach_of(const Font& font, const Span& span);

/// Shapes the bytes from `begin` up to `end`, which hold no line end. It keeps the order of
/// reading.
std::vector<Cluster> shape_paragraph(const SpannedText& text, std::size_t begin, std::size_t end,
                                     const Inlays& inlays, FontShelf& fonts);

}  // namespace appl::web
