#pragma once

#include <string>
#include <string_view>

/// Reading the files that people keep their data in. Mistakes in them throw Failure.
namespace appl::stdlib::data {

/// `encoding` is the one that the script names, or "". `example` shows how it could name one.
std::string text_of(const std::string& bytes, const std::string& encoding,
                    std::string_view example);

/// Without the white space at its ends, which includes no-break spaces.
std::string_view trimmed(std::string_view text);

}  // namespace appl::stdlib::data
