#pragma once

#include <string_view>
#include <vector>

namespace appl::stdlib {

struct BuiltInSource {
  std::string_view path;  ///< Like "prelude/change.appl".
  std::string_view text;
};

/// The library's .appl and help files, which the build copies into the program.
const std::vector<BuiltInSource>& built_in_sources();

}  // namespace appl::stdlib
