#pragma once

#include <deque>
#include <functional>

#include "page/font_facts.hpp"

namespace appl::web {

/// What a name such as "Inter, serif bold italic" asks for.
struct FontChoice {
  std::vector<std::string> families{};
  int weight = 400;
  bool italic = false;
};

/// The number for a word such as "semi-bold".
std::optional<int> weight_named(std::string_view word);

/// A typeface at one weight and slant. Its lengths are in `units` to the font size.
struct Font {
  static constexpr double units = 1 << 20;

  [[nodiscard]] bool has(char32_t character) const;
  /// At a font size of 1, with no overlaps.
  const Path& outline(hb_codepoint_t glyph);

  Owned<hb_font_t, hb_font_destroy> shaper;
  double slant = 0;  ///< For an italic that the family lacks.
  std::map<hb_codepoint_t, Path> outlines{};
};

/// The fonts that a page has, which does for it what fontconfig does elsewhere.
class FontShelf {
public:
  /// It comes before those that are there.
  void add(page::Typeface typeface);
  void clear();

  /// Changes what the name speaks of, and gives any size that it ends in, in points.
  std::optional<double> read_name(const std::string& name, FontChoice& choice) const;
  [[nodiscard]] bool has_family(const std::string& family) const;
  /// The best that has the character, or else the best of all. Throws Failure if there is none.
  Font& font_for(const FontChoice& choice, char32_t character);
  /// The best, and those that stand in for it.
  std::vector<page::Typeface> typefaces_for(const FontChoice& choice,
                                            const std::u32string& characters);

private:
  using Key = std::tuple<const page::Typeface*, int, bool>;

  page::Typeface& typeface_for(const FontChoice& choice, char32_t character);
  Font& load(page::Typeface& typeface, const FontChoice& choice);

  std::deque<page::Typeface> typefaces_;
  std::map<Key, Font> fonts_;
};

}  // namespace appl::web
