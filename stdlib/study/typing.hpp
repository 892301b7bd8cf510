#pragma once

#include "lang/compile/compile_file.hpp"

namespace appl::study {

/// The statement that is being typed at some place, read only as far as that.
class Typing {
public:
  Typing(const lang::BoundFile& file, const lang::Vocabulary& vocabulary, std::size_t offset);
  Typing(const Typing&) = delete;
  Typing& operator=(const Typing&) = delete;

  /// The commands that the clause starts with, the last first: DRAW NEWCIRCLE has two.
  [[nodiscard]] std::vector<const lang::Item*> heads() const;
  /// The forms of the call that may fit what has been typed of it; the script's own first.
  [[nodiscard]] std::vector<const lang::Definition*> forms() const;
  /// Of one of those, the parameter whose argument is being typed. May be null.
  [[nodiscard]] const lang::Parameter* parameter_of(const lang::Header& header) const;
  [[nodiscard]] bool has_used(std::string_view lead) const;
  /// Whether an attribute of a WITH comes next.
  [[nodiscard]] bool awaits_setting() const;
  /// The attribute that is being given a value, or "".
  [[nodiscard]] std::string attribute_set() const;
  /// Whether the last item ends a value.
  [[nodiscard]] bool follows_value() const;

  std::size_t start = 0;  ///< Of the word, or of the text inside its quotes.
  bool is_in_comment = false;
  bool is_in_text = false;
  bool is_in_brackets = false;
  /// Since the start of the statement, or since its last THEN or DO; outside all open brackets.
  std::vector<lang::Item> clause;
  /// The same, inside the innermost open bracket if there is one.
  std::vector<lang::Item> near;
  std::string function;  ///< The word whose bracket is open, or "".

private:
  void read(std::size_t begin, std::size_t offset);

  const lang::Vocabulary& vocabulary_;
  lang::UnitId unit_;
  lang::SourceFile text_;  ///< The items point into this.
  int commas_ = 0;         ///< In that word's bracket.
};

}  // namespace appl::study
