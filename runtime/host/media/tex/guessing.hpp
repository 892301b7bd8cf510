#pragma once

#include <string>
#include <vector>

namespace appl::tex {

/// Whether it is whole, and can do nothing to another formula that is set in the same run.
bool can_share_a_run(std::string_view tex);

/// The formulas that a text of a script may well be, or hold between dollar signs.
std::vector<std::string> likely_formulas(std::string_view text);

/// Where a text has maths between dollar signs, those included. As in Pandoc, the first has no
/// space after it, and the second no space before it and no digit after it.
std::vector<std::string_view> maths_in(std::string_view text);

/// The formula that sets one of those, with the small fractions and sums of a line of text.
std::string as_inline(std::string_view maths);

}  // namespace appl::tex
