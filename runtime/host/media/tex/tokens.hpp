#pragma once

#include <string_view>

#include "lang/source/utf8.hpp"

namespace appl::tex {

constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

inline bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

/// The command, character or comment that some TeX starts with.
inline std::string_view first_token(std::string_view tex) {
  if (tex.starts_with('%')) return tex.substr(0, std::min(tex.find('\n'), tex.size() - 1) + 1);
  if (tex.starts_with('\\'))
    return tex.substr(0, std::max<std::size_t>(tex.find_first_not_of(letters, 1), 2));
  return tex.substr(0, std::max<std::size_t>(lang::first_code_point(tex).length, 1));
}

template <typename Visit>
void for_each_token(std::string_view tex, Visit visit) {
  for (std::string_view token; !tex.empty(); tex.remove_prefix(token.size()))
    visit(token = first_token(tex));
}

}  // namespace appl::tex
