#pragma once

#include <appl/geometry.hpp>
#include <string_view>

namespace appl {

/// Reads SVG's path notation, as in "M0 0 L1 1". Throws Failure, naming the character at fault.
/// The path then holds all before that.
void read_path_data(std::string_view data, Path& path);

}  // namespace appl
