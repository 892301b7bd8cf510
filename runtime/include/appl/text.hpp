#pragma once

#include <algorithm>
#include <string>
#include <string_view>

/// What every layer, and the program, does to text. Hosts should not rely on it.
namespace appl::detail {

inline std::string_view trimmed(std::string_view text, std::string_view unwanted = " \t\r\n") {
  text.remove_prefix(std::min(text.find_first_not_of(unwanted), text.size()));
  return text.substr(0, text.find_last_not_of(unwanted) + 1);
}

/// Only ASCII's letters, whatever the locale.
inline std::string shift_letters(std::string_view text, char from, char to) {
  std::string shifted(text);
  for (char& letter : shifted) {
    if (letter >= from && letter < from + 26) letter = static_cast<char>(letter - from + to);
  }
  return shifted;
}
inline std::string upper_case(std::string_view text) { return shift_letters(text, 'a', 'A'); }
inline std::string lower_case(std::string_view text) { return shift_letters(text, 'A', 'a'); }

}  // namespace appl::detail
