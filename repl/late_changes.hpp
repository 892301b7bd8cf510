#pragma once

#include <appl/frame.hpp>

namespace appl::cli {

/// Whether the screen has visibly changed since the last frame, so that no film shows it as it is.
bool has_changed_since(const Frame& last_frame, const Frame& screen);

}  // namespace appl::cli
