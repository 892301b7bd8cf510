#pragma once

#include <appl/frame.hpp>
#include <set>

namespace appl::render {

/// One page, with a point for each pixel. What cannot stay as it is goes into `losses`.
std::string to_pdf(const Frame& frame, bool transparent, std::set<std::string>& losses);

}  // namespace appl::render
