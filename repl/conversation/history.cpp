#include "conversation/history.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <appl/files.hpp>
#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace appl::cli {
namespace {

namespace fs = std::filesystem;

fs::path history_path() { return state_folder().empty() ? fs::path() : state_folder() / "history"; }

}  // namespace

fs::path state_folder() {
  const char* state = std::getenv("XDG_STATE_HOME");
  const char* home = std::getenv("HOME");
  if (state && *state == '/') return fs::path(state) / "appl";
  return home ? fs::path(home) / ".local/state/appl" : fs::path();
}

std::vector<std::string> load_history() {
  std::vector<std::string> lines;
  std::ifstream file(history_path());
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  const bool overgrown = std::ssize(lines) > std::ptrdiff_t{2} * history_lines;
  if (std::ssize(lines) > history_lines) lines.erase(lines.begin(), lines.end() - history_lines);
  try {
    if (overgrown) write_file(history_path(), fmt::format("{}\n", fmt::join(lines, "\n")));
  } catch (const Failure&) {
    // It is trimmed another time.
  }
  return lines;
}

void append_to_history(const std::string& line) {
  std::error_code ignored;
  fs::create_directories(history_path().parent_path(), ignored);
  std::ofstream(history_path(), std::ios::app) << line + "\n";
}

}  // namespace appl::cli
