#pragma once

#include <appl/text.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace appl::lang {

using detail::lower_case;
using detail::upper_case;

/// The known word that `word` is most likely a slip for, or "" if none is near.
std::string nearest_word(std::string_view word, const std::vector<std::string>& known);

/// "did you mean …?", or `otherwise` if no known word is near.
std::string did_you_mean(std::string_view word, const std::vector<std::string>& known,
                         std::string otherwise = {});

/// Whether `word` is in a list of words that has a space between each two.
bool is_one_of(std::string_view word, std::string_view list);
std::vector<std::string> split_words(std::string_view list);

}  // namespace appl::lang
