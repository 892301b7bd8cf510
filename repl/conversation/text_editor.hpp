#pragma once

#include <functional>
#include <string>

namespace appl::cli {

/// The text as the user's editor leaves it. `meanwhile` is called until then, and should take a
/// moment. Throws Failure.
std::string edit_in_editor(const std::string& text, const std::function<void()>& meanwhile);

}  // namespace appl::cli
