#pragma once

#include <optional>
#include <string_view>

namespace appl::stdlib::data {

struct Numeral {
  double value = 0;
  std::string_view currency{};
  bool has_decimal_mark = false;
  bool is_too_long = false;  ///< It is whole, and `value` cannot hold all its digits.
};

/// A number as a spreadsheet may show it: with its thousands set apart, a currency sign, or
/// brackets for a minus. `decimal` is '.' or ','.
std::optional<Numeral> read_number(std::string_view text, char decimal);

/// Whether these digits come to more than 2^53, past which a float skips whole numbers.
bool is_beyond_floats(std::string_view digits);

}  // namespace appl::stdlib::data
