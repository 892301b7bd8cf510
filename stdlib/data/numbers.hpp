#pragma once

#include <optional>
#include <string_view>

namespace appl::stdlib::data {

/// A number as a spreadsheet may show it: with its thousands set apart, a currency sign, or
/// brackets for a minus. `decimal` is '.' or ','.
std::optional<double> read_number(std::string_view text, char decimal);

}  // namespace appl::stdlib::data
