#pragma once

#include <appl/frame.hpp>
#include <appl/result.hpp>

namespace appl {

/// What a letter of a text, or a glyph of a formula, stands for. A letter has only a name.
struct Symbol {
  /// One use of \term. The number tells apart those of one name.
  struct Term {
    std::string name;
    int number = 0;
    bool operator==(const Term&) const = default;
  };
  /// The sign of a glyph that only lengthens the one before it, as the bar of a root does.
  static constexpr std::string_view lengthening = "+";

  std::string name{};  ///< The same for all glyphs of one shape.
  std::string sign{};  ///< The same for a bracket, root or large operator at every size.
  /// Of its own baseline above the formula's, in font sizes. Rules and large signs have none.
  std::optional<double> level{};
  double size = 0;  ///< Across its ink, from corner to corner.
  bool is_relation = false;
  std::vector<Term> terms{};       ///< Those that it is in, the outermost first.
  std::optional<Colour> colour{};  ///< If the TeX gives it one.
};

/// Typeset at a font size of 1, with its baseline running rightward from 0,0.
struct Formula {
  struct Glyph {
    std::shared_ptr<const Path> path;
    Point origin;
    Symbol symbol;
  };

  std::vector<Glyph> glyphs{};
  double width = 0;  ///< With the space that TeX leaves at its ends.
};

struct FormulaRequest {
  std::string tex;
  std::string preamble{};
  bool operator==(const FormulaRequest&) const = default;
  bool operator<(const FormulaRequest& other) const {
    return tex != other.tex ? tex < other.tex : preamble < other.preamble;
  }
};

/// A mistake in some TeX, with the bytes of it that are to blame.
struct TexFailure : Failure {
  TexFailure(const std::string& cause, std::string own_tex, std::size_t own_at,
             std::size_t own_length)
      : Failure(cause), tex(std::move(own_tex)), at(own_at), length(own_length) {}

  std::string tex;
  std::size_t at;
  std::size_t length;
};

}  // namespace appl
