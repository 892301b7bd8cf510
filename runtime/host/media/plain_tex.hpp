#pragma once

#include <string>
#include <string_view>

namespace appl {

/// Rewrites what people type in a formula, and TeX would drop or mistake: signs such as × and ²,
/// accented letters, a percentage or a price, and lines broken outside any environment.
std::string plain_tex(std::string_view typed);

}  // namespace appl
