#include "literals.hpp"

namespace appl::cli {

std::string unquoted(std::string_view literal) {
  if (literal.size() < 2 || literal.find_first_of("'\"") != 0 || literal.back() != literal.front())
    return std::string(literal);
  std::string text;
  for (std::size_t at = 1; at + 1 < literal.size(); at += literal.substr(at, 2) == "''" ? 2 : 1)
    text += literal[at];
  return text;
}

std::string as_literal(std::string_view text) {
  std::string literal = "'";
  for (const char letter : text) literal.append(letter == '\'' ? 2 : 1, letter);
  return literal + "'";
}

}  // namespace appl::cli
