#pragma once

#include "runtime/host/media/svg/importer.hpp"

namespace appl::svg {

/// A `text` element, or an element within one.
struct Span {
  const Element* element;
  Setting setting;
  const Span* on_path = nullptr;   ///< The `textPath` that it is, or is in.
  double rise = 0;                 ///< Of its baseline.
  std::size_t first = 0, end = 0;  ///< Its characters.
};

/// With what the attributes of its spans say of its place.
struct Character {
  std::string_view text;
  const Span* span;
  std::optional<double> x{}, y{}, dx{}, dy{}, rotation{};
};

/// The characters of a `text` element, with its spaces treated as a browser treats them.
class Spans {
public:
  Spans(Importer& importer, const Element* element, const Setting& own);

  std::deque<Span> spans;  ///< Each before those within it.
  std::vector<Character> characters;

private:
  void add_span(Span made);
  void add_text(std::string_view text, const Span& span);
  void place_characters(const Span& span);

  Importer& importer_;
};

}  // namespace appl::svg
