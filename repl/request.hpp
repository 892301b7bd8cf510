#pragma once

#include <appl/engine.hpp>
#include <appl/export.hpp>
#include <appl/file_host.hpp>

namespace appl::cli {

constexpr int exit_mistake = 1;
constexpr int exit_usage = 2;

/// Frames that are not drawn cost little, so a long simulation may have this many.
constexpr std::int64_t many_frames = 5'000'000;

struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct FrameRange {
  std::int64_t first = 1;
  std::optional<std::int64_t> last{};
};

/// What the command line asks for.
struct Request {
  enum class Command : std::uint8_t {
    Converse,
    Run,
    Render,
    Join,
    Check,
    Format,
    Serve,
    Help,
    Completion,
    Nothing
  };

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
  bool safe = false;
  bool no_cache = false;
  bool json = false;
  bool only_check = false;  ///< fmt changes no file.
  bool markdown = false;
  std::string query{};   ///< A word for help, or a shell for completion.
  bool genesys = false;  ///< The statements open the editor.
  Options engine{};
  ExportOptions output{};
};

/// Whether its name is that of a GENESYS movie.
bool is_movie(const std::string& file);
/// "-" is standard input.
Script read_named_script(const std::string& file);
Script requested_script(const Request& request);
/// What a script from this file may reach. "" and "-" have no folder of their own.
Grants grants_for(const Request& request, const std::string& file);
Grants grants_for(const Request& request);
/// The request's options, with its input record read in.
Options engine_options(const Request& request);
/// Throws UsageError if a --set names no PARAMETER.
void check_parameters(const Engine& engine, const Options& options, const std::string& script);
/// Whether the file is there, and holds something other than an input record.
bool holds_other_work(const std::string& file);
/// Writes the events to the request's --record file, if it has one.
void save_record(const Request& request, const std::vector<InputEvent>& events);

}  // namespace appl::cli
