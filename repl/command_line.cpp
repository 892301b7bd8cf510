#include "command_line.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <thread>

#include "flag_values.hpp"
#include "literals.hpp"

namespace appl::cli {
namespace {

using Command = Request::Command;

constexpr int max_threads = 256;

/// The seconds that a render gives one frame's script: time for a billion steps or more.
constexpr double usual_patience = 20;

CLI::Option* add_text_option(CLI::App& app, const std::string& name, const std::string& form,
                             const std::string& help,
                             const std::function<void(const std::string&)>& take) {
  return app.add_option_function<std::string>(name, take, help)->type_name(form);
}

CLI::Option* add_choice(CLI::App& app, const std::string& name,
                        const std::vector<std::string>& choices, const std::string& help,
                        const std::function<void(std::ptrdiff_t)>& take) {
  const std::string form = CLI::detail::join(choices, "|");
  return add_text_option(app, name, form, help, [=](const std::string& text) {
    const auto found = std::ranges::find(choices, text);
    if (found == choices.end()) throw UsageError(fmt::format("{} {}: choose {}", name, text, form));
    take(found - choices.begin());
  });
}

void add_input_options(CLI::App& app, Request& request) {
  app.add_option("--input", request.input_file, "Replays a record of the stylus and buttons")
      ->type_name("FILE");
  app.add_option("--record", request.record_file, "Saves such a record")->type_name("FILE");
}

void add_script_options(CLI::App& app, Request& request) {
  app.add_option("FILE", request.files, "The script, or - for standard input")->type_name("");
  add_text_option(app, "-e", "TEXT", "Statements to use in place of a file",
                  [&](const auto& text) { request.statements = text; });
  app.add_flag("--safe", request.safe, "Keeps the script to its own folder, and from TeX");
}

void add_film_options(CLI::App& app, Request& request) {
  add_script_options(app, request);
  request.output.threads =
      std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, max_threads);
  Options& engine = request.engine;
  add_text_option(app, "--size", "WxH", "The canvas, in pixels; wins over CANVAS",
                  [&](const auto& text) { engine.size = parse_size(text); });
  add_text_option(app, "--fps", "N", "Frames a second; wins over FRAMERATE",
                  [&](const auto& text) { engine.rate = parse_rate(text); });
  add_text_option(app, "--seed", "N", "For RANDOM and NOISE; wins over SEED",
                  [&](const auto& text) { engine.seed = parse_seed(text); });
  add_text_option(app, "--frames", "A-B", "Only these frames",
                  [&](const auto& text) { request.frames = parse_frames(text); });
  app.add_option("--scene", request.scene, "Only the frames of this SCENE")
      ->type_name("NAME")
      ->excludes("--frames");
  const auto set = [&](const std::vector<std::string>& settings) {
    for (const std::string& setting : settings) {
      const std::size_t equals = setting.find('=');
      if (equals == std::string::npos)
        throw UsageError(fmt::format("--set {}: write name=value", setting));
      engine.parameters[setting.substr(0, equals)] = setting.substr(equals + 1);
    }
  };
  app.add_option_function<std::vector<std::string>>("--set", set, "Gives a PARAMETER a value")
      ->type_name("name=value")
      ->allow_extra_args(false);
  add_input_options(app, request);
  app.add_option("--threads", request.output.threads,
                 "Threads in all; one of them also runs the script")
      ->type_name("N")
      ->take_last()
      ->check(CLI::Range(1, max_threads).description(""));
  add_choice(app, "--renderer", {"fast", "cairo"}, "cairo leaves out the fast paths",
             [&](auto choice) { request.output.draw.cairo_only = choice == 1; });
  app.add_flag("--stats", request.stats, "Reports the time of each stage, and the detail drawn");
  app.add_flag("--profile", engine.profile, "Reports the costliest definitions");
}

void add_render_options(CLI::App& app, Request& request) {
  add_film_options(app, request);
  request.engine.patience = usual_patience;
  add_text_option(app, "--patience", "SECONDS", "How long the script may run without pausing",
                  [&](const auto& text) { request.engine.patience = parse_patience(text); });
  ExportOptions& output = request.output;
  app.add_option(
         "-o,--output", output.path,
         "The ending picks the format: " + endings_of() +
             " (.json is Lottie); %04d.png gives every frame, and - raw RGBA on standard output")
      ->type_name("OUT");
  add_choice(app, "--quality", {"draft", "normal", "best"}, "Trades time for a smaller, finer file",
             [&](auto choice) { output.quality = static_cast<Quality>(choice); });
  app.add_flag("--transparent", output.draw.transparent, "Leaves out the background");
  app.add_flag("--no-cache", request.no_cache,
               "Encodes all of an MP4 afresh, and keeps no segments");
  app.add_flag("--resume", output.resume,
               "Draws only the numbered PNGs that are missing or out of date");
  add_text_option(app, "--shard", "K/N", "Renders the Kth of N parts, for appl join",
                  [&](const auto& text) { output.shard = parse_shard(text); });
  add_choice(
      app, "--format", {"null", "sheet"},
      "null draws every frame and keeps none; sheet makes a PNG of frames from all through the "
      "film",
      [&](auto choice) { output.format = choice == 0 ? FilmFormat::Null : FilmFormat::Sheet; });
}

void add_run_options(CLI::App& app, Request& request) {
  add_film_options(app, request);
  app.add_flag("--headless", request.headless, "Runs the clock at full speed, and draws nothing");
  app.add_flag("--watch", request.watch, "Loads FILE again when it is saved, at the same frame");
}

void add_genesys_options(CLI::App& app, Request& request) {
  request.genesys = true;
  app.add_option("FILE", request.files, "The movie to open or begin; it ends in .genesys")
      ->type_name("")
      ->expected(0, 1);
  add_input_options(app, request);
}

void add_join_options(CLI::App& app, Request& request) {
  app.add_option("PART", request.files, "All the parts, in any order")->type_name("")->required();
  app.add_option("-o,--output", request.output.path, "The whole film")
      ->type_name("OUT")
      ->required();
}

void add_check_options(CLI::App& app, Request& request) {
  add_script_options(app, request);
  app.add_flag("--json", request.json, "Reports on standard output, for an editor");
}

void add_format_options(CLI::App& app, Request& request) {
  app.add_option("FILE", request.files, "The scripts; - goes from standard input to output")
      ->type_name("")
      ->required();
  app.add_flag("--check", request.only_check, "Changes nothing, and fails if it would have");
}

void add_server_options(CLI::App& app, Request& /*request*/) {
  app.add_flag("--stdio")->description("Changes nothing; some editors give it");
}

void add_help_options(CLI::App& app, Request& request) {
  app.add_option("WORD", request.query, "A word, topic or module, or text to search for")
      ->type_name("");
  app.add_flag("--markdown", request.markdown, "Gives the whole reference")->excludes("WORD");
}

void add_completion_options(CLI::App& app, Request& request) {
  const std::vector<std::string> shells{"bash", "zsh", "fish"};
  add_choice(app, "SHELL", shells, "The shell to teach", [&request, shells](auto choice) {
    request.query = shells[choice];
  })->required();
}

struct Subcommand {
  std::string_view name;
  Command command;
  std::string_view arguments;
  std::string_view summary;
  void (*add_options)(CLI::App&, Request&);
};

constexpr std::array<Subcommand, 9> subcommands{{
    {"run", Command::Run, "FILE", "play a script in a window", add_run_options},
    {"render", Command::Render, "FILE -o OUT",
     "write it as a video, images, an animated SVG, Lottie, sound or captions", add_render_options},
    {"genesys", Command::Run, "[FILE]", "draw and animate with the mouse", add_genesys_options},
    {"join", Command::Join, "PART... -o OUT", "join the parts that render --shard made",
     add_join_options},
    {"check", Command::Check, "FILE...", "report mistakes without running anything",
     add_check_options},
    {"fmt", Command::Format, "FILE...", "make indents and spaces regular", add_format_options},
    {"lsp", Command::Serve, "", "help an editor, by the Language Server Protocol",
     add_server_options},
    {"help", Command::Help, "[WORD]", "explain a word of the library", add_help_options},
    {"completion", Command::Completion, "SHELL", "teach a shell to complete these commands",
     add_completion_options},
}};

std::string overview() {
  std::string text = "APPL, a language for animation.\n\n";
  const auto add = [&](const std::string& usage, std::string_view summary) {
    text += fmt::format("  appl {:21} {}\n", usage, summary);
  };
  add("", "converse: type a command, and see it");
  for (const Subcommand& each : subcommands)
    add(fmt::format("{} {}", each.name, each.arguments), each.summary);
  return text + "\nThe word run may be left out. Each command has its own --help.";
}

void prepare(CLI::App& app, const Subcommand& subcommand, Request& request) {
  request.command = subcommand.command;
  app.set_version_flag("--version", "appl " APPL_VERSION);
  subcommand.add_options(app, request);
}

/// False if it has been answered already.
bool parse(CLI::App& app, std::vector<std::string> arguments) {
  try {
    std::ranges::reverse(arguments);
    app.parse(arguments);
    return true;
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() != 0) throw UsageError(error.what());
    app.exit(error);
    return false;
  }
}

void settle_genesys(Request& request) {
  request.statements = fmt::format("USE genesys\nGENESYS {}\n",
                                   request.files.empty() ? "" : as_literal(request.files[0]));
  request.files.clear();
  // From a terminal its commands can be typed too.
  if (isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0) request.command = Command::Converse;
}

void settle_script(const CLI::App& app, Request& request) {
  const std::size_t scripts = request.files.size() + (request.statements ? 1 : 0);
  if (request.watch && (request.files.empty() || request.files[0] == "-" || request.headless))
    throw UsageError("--watch shows a file in a window: write appl FILE --watch");
  if (request.engine.profile && request.command == Command::Run &&
      (!request.headless || scripts == 0))
    throw UsageError(
        "--profile would slow the window: use it with appl FILE --headless, or with render");
  if (scripts == 0 && app.get_name() == "appl") {
    if (app.count("--frames") + app.count("--scene") + app.count("--safe") > 0)
      throw UsageError("--frames, --scene and --safe need a script");
    request.command = Command::Converse;
    return;
  }
  if (scripts == 0) throw UsageError(fmt::format("name a script\n\n{}", overview()));
  if (scripts > 1 && request.command != Command::Check) {
    throw UsageError(fmt::format("give one script, not {}; appl --help lists the commands",
                                 CLI::detail::join(request.files, " and ")));
  }
  if (request.command == Command::Render) settle_output(request.output, app.count("--format") > 0);
}

}  // namespace

Request parse_command_line(std::vector<std::string> arguments) {
  const auto* subcommand =
      std::ranges::find(subcommands, arguments.empty() ? "" : arguments[0], &Subcommand::name);
  const bool named = subcommand != subcommands.end();
  if (named) {
    arguments.erase(arguments.begin());
  } else {
    subcommand = subcommands.begin();
  }
  if (subcommand->name == "run" && std::ranges::count(arguments, "-o") > 0)
    throw UsageError("-o belongs to render: write appl render FILE -o OUT");

  Request request;
  CLI::App app(named ? fmt::format("To {}.", subcommand->summary) : overview(),
               named ? fmt::format("appl {}", subcommand->name) : "appl");
  prepare(app, *subcommand, request);
  if (!parse(app, arguments)) return {.command = Command::Nothing};

  const std::string& record = request.record_file;
  if (record.ends_with(".appl") || is_movie(record) ||
      (!record.empty() && std::ranges::count(request.files, record) > 0))
    throw UsageError(fmt::format("--record {}: that would write over a {}", record,
                                 request.genesys ? "movie" : "script"));
  if (app.get_option_no_throw("-e")) settle_script(app, request);
  if (!record.empty() && holds_other_work(record))
    throw UsageError(
        fmt::format("--record {}: that would write over a file that is no input record", record));
  if (request.genesys) settle_genesys(request);
  return request;
}

std::vector<CommandUsage> command_usages() {
  std::vector<CommandUsage> usages;
  for (const Subcommand& subcommand : subcommands) {
    Request request;
    CLI::App app;
    prepare(app, subcommand, request);
    std::vector<CommandUsage::Flag> flags;
    for (const CLI::Option* option : app.get_options()) {
      std::string choices = option->get_type_name();
      if (choices.find('|') == std::string::npos) choices.clear();
      std::ranges::replace(choices, '|', ' ');
      const auto add = [&](const std::string& name) {
        flags.push_back({name, option->get_description(), option->get_expected() > 0, choices});
      };
      for (const std::string& letter : option->get_snames()) add("-" + letter);
      for (const std::string& word : option->get_lnames()) add("--" + word);
      if (option->get_positional()) add("");
    }
    usages.push_back({std::string(subcommand.name), std::string(subcommand.summary), flags});
  }
  return usages;
}

}  // namespace appl::cli
