#pragma once

#include <optional>
#include <string>

/// For images inside text files.
namespace appl {

std::string to_base64(std::string_view bytes);
std::optional<std::string> from_base64(std::string_view text);

}  // namespace appl
