#include "command_line.hpp"

#include <fmt/core.h>

#include <unistd.h>
#include <CLI/CLI.hpp>
#include <charconv>
#include <thread>
#include "console/statements.hpp"

namespace appl::cli {
namespace {

using Command = Request::Command;

constexpr int max_threads = 256;

constexpr const char* overview = R"(APPL, a language for animation.

  appl                       converse: type a command, and see it
  appl FILE                  play a script in a window (also: appl run FILE, appl -e '…', appl -)
  appl render FILE -o OUT    write it as a video, images, an animated SVG, Lottie, sound or captions
  appl genesys [FILE]        draw and animate with the mouse
  appl join PART... -o OUT   join the parts that render --shard made
  appl check FILE...         report its mistakes without running it

Each of run, render, genesys, join and check has its own --help.)";

template <typename Number>
std::optional<Number> to_number(std::string_view text) {
  Number number{};
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  return failure == std::errc() && end == text.data() + text.size() ? std::optional(number)
                                                                    : std::nullopt;
}

CanvasSize parse_size(std::string_view text) {
  const std::size_t cross = text.find_first_of("xX");
  const int width = to_number<int>(text.substr(0, cross)).value_or(0);
  const int height =
      cross == std::string_view::npos ? 0 : to_number<int>(text.substr(cross + 1)).value_or(0);
  if (std::min(width, height) < 1 || std::max(width, height) > max_canvas_side) {
    throw UsageError(fmt::format("--size {}: write it like 1280x720, with sides of 1 to {}", text,
                                 max_canvas_side));
  }
  return {width, height};
}

double parse_rate(std::string_view text) {
  const double rate = to_number<double>(text).value_or(0);
  if (rate >= min_frame_rate && rate <= max_frame_rate) return rate;
  throw UsageError(
      fmt::format("--fps {}: give {} to {} frames a second", text, min_frame_rate, max_frame_rate));
}

FrameRange parse_frames(std::string_view text) {
  const std::size_t dash = text.find('-');
  FrameRange range{to_number<std::int64_t>(text.substr(0, dash)).value_or(0)};
  const std::string_view last = dash == std::string_view::npos ? text : text.substr(dash + 1);
  if (!last.empty()) range.last = to_number<std::int64_t>(last).value_or(0);
  if (range.first < 1 || range.last.value_or(range.first) < range.first) {
    throw UsageError(fmt::format(
        "--frames {}: write a range like 1-240, or one frame; they count from 1", text));
  }
  return range;
}

std::uint64_t parse_seed(std::string_view text) {
  if (const auto seed = to_number<std::int64_t>(text)) return static_cast<std::uint64_t>(*seed);
  throw UsageError(fmt::format("--seed {}: give a whole number", text));
}

Shard parse_shard(std::string_view text) {
  const std::size_t slash = text.find('/');
  const Shard shard{to_number<int>(text.substr(0, slash)).value_or(0),
                    to_number<int>(text.substr(slash + 1)).value_or(0)};
  if (slash == std::string_view::npos || shard.number < 1 || shard.number > shard.count)
    throw UsageError(
        fmt::format("--shard {}: write it like 2/8, for the second of eight parts", text));
  return shard;
}

void add_text_option(CLI::App& app, const std::string& name, const std::string& form,
                     const std::string& help, const std::function<void(const std::string&)>& take) {
  app.add_option_function<std::string>(name, take, help)->type_name(form);
}

void add_choice(CLI::App& app, const std::string& name, const std::vector<std::string>& choices,
                const std::string& help, const std::function<void(std::ptrdiff_t)>& take) {
  const std::string form = CLI::detail::join(choices, "|");
  add_text_option(app, name, form, help, [=](const std::string& text) {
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

void add_film_options(CLI::App& app, Request& request) {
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
  app.add_flag("--stats", request.stats, "Reports the time of each stage");
  app.add_flag("--profile", engine.profile, "Reports the costliest definitions");
}

void add_render_options(CLI::App& app, Request& request) {
  ExportOptions& output = request.output;
  app.add_option("-o,--output", output.path,
                 "The ending picks the format: .mp4 .webm .mov .gif .apng .png .svg .pdf .json "
                 "(Lottie) .wav .srt .vtt; "
                 "%04d.png gives every frame, and - raw RGBA on standard output")
      ->type_name("OUT");
  add_choice(app, "--quality", {"draft", "normal", "best"}, "Trades time for a smaller, finer file",
             [&](auto choice) { output.quality = static_cast<Quality>(choice); });
  app.add_flag("--transparent", output.draw.transparent, "Leaves out the background");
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

void settle_output(ExportOptions& output, bool format_given) {
  using enum FilmFormat;
  const bool discarded = format_given && output.format == Null;
  if (discarded != output.path.empty()) {
    throw UsageError(discarded ? "--format null keeps no frames, so it takes no -o"
                               : "render needs -o OUT, such as -o film.mp4");
  }
  try {
    if (output.format == Sheet && format_for(output.path) != Png)
      throw Failure("a contact sheet's name must end in .png");
    if (!format_given) output.format = format_for(output.path);
  } catch (const Failure& failure) {
    throw UsageError(failure.what());
  }
  if (output.format == Mp4 && output.draw.transparent)
    throw UsageError(
        "MP4 cannot be transparent, since H.264 keeps no alpha; render to .webm, .mov or "
        "frames/%04d.png instead");
  if (output.format == Raw && isatty(STDOUT_FILENO) != 0)
    throw UsageError("-o - writes raw frames; pipe them into another program");
  const bool sequence = output.format == Png && is_numbered(output.path);
  if (output.resume && !sequence)
    throw UsageError("--resume needs numbered PNGs, such as -o frames/%04d.png");
  if (output.shard && !sequence && output.format != Mp4 && output.format != WebM &&
      output.format != ProRes)
    throw UsageError("--shard needs .mp4, .webm, .mov, or numbered PNGs such as frames/%04d.png");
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

Request parse_join(const std::vector<std::string>& arguments) {
  Request request{.command = Command::Join};
  CLI::App app("Joins the parts that render --shard made, without encoding them again.",
               "appl join");
  app.add_option("PART", request.files, "All the parts, in any order")->type_name("")->required();
  app.add_option("-o,--output", request.output.path, "The whole film")
      ->type_name("OUT")
      ->required();
  return parse(app, arguments) ? request : Request{.command = Command::Nothing};
}

Request parse_genesys(const std::vector<std::string>& arguments) {
  Request request{.genesys = true};
  std::string movie;
  CLI::App app("Opens GENESYS, in which you draw pictures and act out their movements.",
               "appl genesys");
  app.add_option("FILE", movie, "The movie to open or begin; it ends in .genesys")->type_name("");
  add_input_options(app, request);
  if (!parse(app, arguments)) return {.command = Command::Nothing};
  if (request.record_file.ends_with(".genesys") || (!movie.empty() && request.record_file == movie))
    throw UsageError(
        fmt::format("--record {}: that would write over a movie", request.record_file));
  request.statements =
      fmt::format("USE genesys\nGENESYS {}\n", movie.empty() ? "" : cli::as_literal(movie));
  // From a terminal its commands can be typed too.
  if (isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0) request.command = Command::Converse;
  return request;
}

}  // namespace

Request parse_command_line(std::vector<std::string> arguments) {
  if (!arguments.empty() && arguments[0] == "genesys")
    return parse_genesys({arguments.begin() + 1, arguments.end()});
  if (!arguments.empty() && arguments[0] == "join")
    return parse_join({arguments.begin() + 1, arguments.end()});
  const std::map<std::string, Command> commands{
      {"run", Command::Run}, {"render", Command::Render}, {"check", Command::Check}};
  Request request;
  request.output.threads =
      std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, max_threads);
  std::string name = "appl";
  if (!arguments.empty() && commands.contains(arguments[0])) {
    request.command = commands.at(arguments[0]);
    name += " " + arguments[0];
    arguments.erase(arguments.begin());
  }

  if (request.command == Command::Run && std::ranges::count(arguments, "-o") > 0)
    throw UsageError("-o belongs to render: write appl render FILE -o OUT");
  CLI::App app(name == "appl" ? overview : "", name);
  app.set_version_flag("--version", "appl " APPL_VERSION);
  app.add_option("FILE", request.files, "The script, or - for standard input")->type_name("");
  add_text_option(app, "-e", "TEXT", "Statements to use in place of a file",
                  [&](const auto& text) { request.statements = text; });
  if (request.command != Command::Check) add_film_options(app, request);
  if (request.command == Command::Run) {
    app.add_flag("--headless", request.headless, "Runs the clock at full speed, and draws nothing");
    app.add_flag("--watch", request.watch, "Loads FILE again when it is saved, at the same frame");
  }
  if (request.command == Command::Render) add_render_options(app, request);
  if (!parse(app, arguments)) return {.command = Command::Nothing};

  const std::size_t scripts = request.files.size() + (request.statements ? 1 : 0);
  if (request.record_file.ends_with(".appl") || request.record_file.ends_with(".genesys") ||
      std::ranges::count(request.files, request.record_file) > 0)
    throw UsageError(
        fmt::format("--record {}: that would write over a script", request.record_file));
  if (request.watch && (request.files.empty() || request.files[0] == "-" || request.headless))
    throw UsageError("--watch shows a file in a window: write appl FILE --watch");
  if (request.engine.profile && request.command == Command::Run &&
      (!request.headless || scripts == 0))
    throw UsageError(
        "--profile would slow the window: use it with appl FILE --headless, or with render");
  if (scripts == 0 && name == "appl") {
    if (app.count("--frames") + app.count("--scene") > 0)
      throw UsageError("--frames and --scene need a script");
    request.command = Command::Converse;
    return request;
  }
  if (scripts == 0) throw UsageError(fmt::format("name a script\n\n{}", overview));
  if (scripts > 1 && request.command != Command::Check) {
    throw UsageError(fmt::format(
        "give one script, not {}; the commands are run, render, genesys, join and check",
        CLI::detail::join(request.files, " and ")));
  }
  if (request.command == Command::Render) settle_output(request.output, app.count("--format") > 0);
  return request;
}

}  // namespace appl::cli
