#pragma once

#include <appl/formula.hpp>
#include <map>

namespace appl::tex {

/// TeX's fonts for maths, in the order of its own numbers.
enum class Family : std::uint8_t { Roman, Italic, Symbols, Large };
constexpr std::size_t count_of_families = 4;
using Families = std::map<std::string, Family>;

struct SetGlyph : Formula::Glyph {
  std::string font{};  ///< Empty for a rule.
  int code = 0;
};

/// Gives each glyph's symbol its sign and its level, and says whether it is a relation.
void note_signs(std::span<SetGlyph> glyphs, const Families& families);

}  // namespace appl::tex
