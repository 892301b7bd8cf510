#pragma once

#include <appl/frame.hpp>

namespace appl::cli {

/// Whether the screen has visibly changed since the last frame, so that no film shows it as it is.
bool has_changed_since(const Frame& last_frame, const Frame& screen);

constexpr const char* late_changes_note =
    "the script changes the screen after its last frame, so the film does not show that; end it "
    "with a pause, such as PAUSE for 1s";

}  // namespace appl::cli
