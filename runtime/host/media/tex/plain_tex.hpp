#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace appl::tex {

/// Gives the TeX that stands in for words which TeX's fonts lack. The style is Pango's.
using PhraseSetter = std::function<std::string(std::string_view words, std::string_view style)>;

/// Rewrites what people type in a formula, and TeX would drop or mistake: signs such as × and ²,
/// other alphabets, a percentage or a price, and lines broken outside any environment. Throws
/// TexFailure for a brace that has no partner.
std::string plain_tex(std::string_view typed, const PhraseSetter& set_phrase);

}  // namespace appl::tex
