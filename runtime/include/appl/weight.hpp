#pragma once

#include <appl/frame.hpp>

/// Hosts should not rely on this.
namespace appl::detail {

/// About how much memory it takes to keep a frame. What it shares with the one before is counted
/// there.
std::size_t bytes_of(const Frame& frame, const Frame* before);

}  // namespace appl::detail
