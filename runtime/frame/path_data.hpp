#pragma once

#include <appl/geometry.hpp>
#include <string_view>

namespace appl {

/// Reads SVG's path notation, as in "M0 0 L1 1". Throws Failure, naming the character at fault.
/// The path then holds all before that.
void read_path_data(std::string_view data, Path& path);

/// An arc becomes several curves. These are the places, among the path's verbs, of all but its
/// last.
std::vector<std::size_t> verbs_within_arcs(std::string_view data);

}  // namespace appl
