#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "lang/source/source_file.hpp"

namespace appl::lang {

struct Phrase;

/// A token, or brackets or a block with what they hold.
struct Item {
  enum class Type : std::uint8_t {
    Number,          ///< `text` is its unit: "", "s", "ms" or "TH". Degrees are already radians.
    Text,            ///< 'literal', or a literal stretch of a template.
    Template,        ///< "…{x}…": Text items, and Round items whose `text` is their format.
    Word,            ///< MOVE, XPATH
    Name,            ///< speed, P.ball, @ease, $value, &place
    Connective,      ///< to, over
    Symbol,          ///< An operator or punctuation, in its ASCII spelling.
    Label,           ///< .21; `text` is its digits.
    LabelReference,  ///< #.21
    LineEnd,
    Round,
    Square,
    Block,
  };

  Type type = Type::LineEnd;
  bool spaced = false;  ///< It does not touch the item before.
  bool spoilt = false;  ///< It is, or holds, a mistake that has been reported and read past.
  Span span{};
  std::string text{};
  double number = 0;
  std::vector<Item> items{};
  std::vector<Phrase> phrases;

  /// Whether this is the given word, connective or symbol.
  [[nodiscard]] bool is(std::string_view spelling) const {
    return (type == Type::Word || type == Type::Connective || type == Type::Symbol) &&
           text == spelling;
  }
  /// Whether this is one of the words, connectives or symbols in a spaced list.
  [[nodiscard]] bool is_any(std::string_view list) const;
  [[nodiscard]] bool is_picture_name() const {
    return type == Type::Name && text.find('.') != std::string::npos;
  }
};

/// One statement, read as far as is possible without knowing any header.
struct Phrase {
  std::string label{};
  Span span{};
  std::vector<Item> items{};

  [[nodiscard]] bool is_spoilt() const { return std::ranges::any_of(items, &Item::spoilt); }
};

/// One line a phrase, with blocks in braces.
std::string to_string(const std::vector<Phrase>& phrases);

}  // namespace appl::lang
