#pragma once

#include <appl/engine.hpp>
#include <appl/export.hpp>

namespace appl::cli {

constexpr int exit_mistake = 1;
constexpr int exit_usage = 2;

struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct FrameRange {
  std::int64_t first = 1;
  std::optional<std::int64_t> last{};
};

/// What the command line asks for.
struct Request {
  enum class Command : std::uint8_t { Converse, Run, Render, Join, Check, Nothing };

  Command command = Command::Run;
  std::vector<std::string> files{};  ///< "-" is standard input.
  std::optional<std::string> statements{};
  std::string input_file{};
  std::string record_file{};
  FrameRange frames{};
  std::string scene{};
  bool headless = false;
  bool watch = false;
  bool stats = false;
  bool genesys = false;  ///< The statements open the editor.
  Options engine{};
  ExportOptions output{};
};

/// Answers --help and --version itself, leaving Nothing to do. Throws UsageError.
Request parse_command_line(std::vector<std::string> arguments);

}  // namespace appl::cli
