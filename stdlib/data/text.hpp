#pragma once

#include <string>
#include <string_view>

/// Reading the files that people keep their data in. Mistakes in them throw Failure.
namespace appl::stdlib::data {

/// As UTF-8, with lines that end in \n. If no encoding is named it is UTF-16 or UTF-8 if it seems
/// so, and else Windows-1252.
std::string decode(const std::string& bytes, std::string encoding);

/// Without the white space at its ends, which includes no-break spaces.
std::string_view trimmed(std::string_view text);

}  // namespace appl::stdlib::data
