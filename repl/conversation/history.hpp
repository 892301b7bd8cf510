#pragma once

#include <filesystem>
#include <string>
#include <vector>

/// The lines typed in earlier conversations, in $XDG_STATE_HOME/appl/history. If that cannot be
/// read or written, there is just no history.
namespace appl::cli {

constexpr int history_lines = 2000;

std::vector<std::string> load_history();
/// At once, so that a line outlasts a kill, and several conversations can share the file.
void append_to_history(const std::string& line);

/// Where the history and the conversations are kept. Empty if there is no home.
std::filesystem::path state_folder();

}  // namespace appl::cli
