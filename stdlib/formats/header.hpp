#pragma once

#include "stdlib/formats/records.hpp"

namespace appl::stdlib::data {

/// Whether it starts like `# a comment`.
bool is_like_comment(const Record& record);

/// The index of the record that names the columns. It passes over titles and comments, but never
/// over what may be data, and takes no row of data for names: in doubt it throws Failure.
std::size_t find_header(const std::vector<Record>& records);

}  // namespace appl::stdlib::data
