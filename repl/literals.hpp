#pragma once

#include <appl/text.hpp>

namespace appl::cli {

using detail::trimmed;
using detail::upper_case;

/// The text that a literal like 'it''s' stands for. Anything else stands for itself.
std::string unquoted(std::string_view literal);
std::string as_literal(std::string_view text);

}  // namespace appl::cli
