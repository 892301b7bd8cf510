#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace appl::lang {

struct CodePoint {
  char32_t value = 0;
  std::size_t length = 0;  ///< In bytes; 0 where the text is not UTF-8.
};

CodePoint first_code_point(std::string_view text);
void append_code_point(std::string& text, char32_t value);
std::size_t count_code_points(std::string_view text);

/// In any alphabet. Letters without case count as small.
bool is_capital(char32_t letter);
/// A letter, an accent, a digit or an underscore, in any alphabet.
bool is_part_of_word(char32_t character);
std::string in_capitals(std::string_view text);
std::string in_small_letters(std::string_view text);
/// In Unicode's normal form C, so that two ways of writing one accented letter are equal.
std::string composed(std::string_view text);

inline bool continues_code_point(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

}  // namespace appl::lang
