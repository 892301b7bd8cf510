#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace appl::lang {

/// The statements on the first lines of a text, up to the first line end at which none is open.
/// Together they are all of those lines, so each has the comments above it. Nothing if the text
/// ends first. Mistakes are read past, so that a definition with one in it is still one statement.
std::optional<std::vector<std::string_view>> first_passage(std::string_view text);

}  // namespace appl::lang
