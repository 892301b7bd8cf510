#include "commands/rehearsal.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <appl/digest.hpp>

#include "commands/performance.hpp"
#include "quiet_host.hpp"
#include "stopwatch.hpp"
#include "terminal.hpp"

namespace appl::cli {
namespace {

using Moment = Performance::Moment;

std::string digest_of(const std::string& text) {
  return fmt::format("{:x}", detail::digest_of(text));
}

struct Rehearsal {
  explicit Rehearsal(const Request& request)
      : host(grants_for(request), [] { return stop_signal() != 0; }),
        performance(host, requested_script(request), engine_options(request), request.frames,
                    Performance::Limit::AnHour) {}

  /// False if the script fails first.
  bool run_until(const std::function<bool()>& enough) {
    Moment moment = Moment::Busy;
    while (moment != Moment::End && moment != Moment::Failed && !enough())
      moment = performance.advance();
    return moment != Moment::Failed;
  }

  QuietHost host;
  Performance performance;
};

}  // namespace

std::optional<Request> with_scene_found(Request request) {
  if (request.scene.empty()) return request;
  Rehearsal rehearsal(request);
  Engine& engine = rehearsal.performance.engine;
  const std::vector<SceneStart>& scenes = engine.scenes();
  const auto find = [&] { return std::ranges::find(scenes, request.scene, &SceneStart::name); };
  const bool sound = rehearsal.run_until([&] { return scenes.end() - find() > 1; });
  if (find() == scenes.end() && !sound) {
    say(engine.take_messages());
    return std::nullopt;
  }
  if (find() == scenes.end()) {
    std::vector<std::string> names(scenes.size());
    std::ranges::transform(scenes, names.begin(), &SceneStart::name);
    throw UsageError(
        fmt::format("--scene {}: the film has no such SCENE; it has {}", request.scene,
                    names.empty() ? "none" : fmt::format("'{}'", fmt::join(names, "', '"))));
  }
  request.frames = {find()->frame};
  if (scenes.end() - find() > 1) request.frames.last = find()[1].frame - 1;
  if (request.frames.last && *request.frames.last < request.frames.first)
    throw Failure(fmt::format(
        "the SCENE '{}' has no frames; give it a length, as with PAUSE for 1s", request.scene));
  return request;
}

std::optional<Request> with_shard_found(Request request) {
  if (!request.output.shard) return request;
  Rehearsal rehearsal(request);
  Engine& engine = rehearsal.performance.engine;
  // Text is shaped only when it is captured, and a few frames are enough to meet the film's fonts.
  std::int64_t next_look = request.frames.first;
  const auto look_now_and_then = [&] {
    if (engine.frames_made() >= next_look && engine.frame())
      next_look = engine.frames_made() + std::max<std::int64_t>(12, engine.frames_made() / 50);
    return false;
  };
  if (!rehearsal.run_until(look_now_and_then)) {
    say(engine.take_messages());
    return std::nullopt;
  }
  const ExportOptions& output = request.output;
  Shard& shard = *request.output.shard;
  const std::int64_t first = request.frames.first;
  const std::int64_t length = engine.frames_made() - first + 1;
  if (length < shard.count)
    throw Failure(fmt::format("--shard: {} frames are too few for {} parts",
                              std::max<std::int64_t>(length, 0), shard.count));
  shard.first_frame = first + length * (shard.number - 1) / shard.count;
  shard.last_frame = first + length * shard.number / shard.count - 1;
  // The first part of a video has all its sound, which then needs no joining.
  const bool hears_all =
      shard.number == 1 && engine.has_sound() && output.format != FilmFormat::Png;
  request.frames = {shard.first_frame, hears_all ? engine.frames_made() : shard.last_frame};

  const Options options = engine_options(request);
  std::string parameters, input;
  for (const auto& [name, value] : options.parameters)
    parameters += fmt::format("{}={}\n", name, value);
  for (const InputEvent& event : options.input) input += to_record_line(event) + "\n";
  const CanvasSize size = options.size.value_or(CanvasSize{0, 0});
  shard.identity = {{"script", digest_of(requested_script(request).text)},
                    {"seed", options.seed ? std::to_string(*options.seed) : "own"},
                    {"build of appl", build_identity()},
                    {"values for --set", digest_of(parameters)},
                    {"size", fmt::format("{}x{}", size.width, size.height)},
                    {"input record", digest_of(input)},
                    {"used files", fmt::format("{:x}", rehearsal.host.digest)},
                    {"fonts", fmt::format("{:x}", rehearsal.host.lettering)},
                    {"whole range of frames", fmt::format("{}+{}", first, length)},
                    {"quality, transparency or renderer",
                     fmt::format("{}{:d}{:d}", static_cast<int>(output.quality),
                                 output.draw.transparent, output.draw.cairo_only)}};
  return request;
}

void check_later_reads(const Request& request) {
  // An endless film cannot be run to its end, so it gets this long.
  constexpr double most_seconds = 3;
  const std::string& output = request.output.path;
  // Otherwise the render itself reads everything before it replaces anything.
  if (!(request.frames.last || request.output.resume) || !would_replace_any(output)) return;
  Request whole = request;
  whole.frames = {};
  Rehearsal rehearsal(whole);
  std::string sources = requested_script(request).text + rehearsal.host.scripts_read;
  for (const auto& [name, value] : request.engine.parameters)
    sources += fmt::format(" '{}'", value);
  const auto mentions = [&](std::string_view words) {
    return sources.find(words) != std::string::npos;
  };
  constexpr std::array readers{"READ",  "NEWIMAGE", "NEWSVG",    "RESTORE",  "SOUND",
                               "MOVIE", "IMPORT",   "NEWFIGURE", "DURATION", "LOUDNESS",
                               "BEATS", "NEWMODEL", "NEWCODE",   "NEWVIDEO"};
  if (std::ranges::none_of(readers, mentions)) return;
  const Stopwatch stopwatch;
  bool cut_short = false;
  rehearsal.run_until([&] { return cut_short = stopwatch.seconds() > most_seconds; });
  for (const std::string& file : rehearsal.host.files_read) check_not_replaced(file, output);
  if (!cut_short && rehearsal.performance.engine.has_ended()) return;
  // Of the part that was not reached, there are only the names in quotes to go by.
  const std::string script = requested_script(request).name;
  for (std::size_t open = sources.find_first_of("'\""); open != std::string::npos;) {
    const std::size_t close = sources.find_first_of("'\"", open + 1);
    check_not_replaced(beside(script, sources.substr(open + 1, close - open - 1)), output);
    open = close;
  }
}

bool ends_with_frame(const Request& request, std::int64_t frame) {
  Request further = request;
  further.frames = {frame, frame + 1};
  Rehearsal rehearsal(further);
  return rehearsal.run_until([] { return false; }) &&
         rehearsal.performance.engine.frames_made() == frame;
}

std::string build_identity() {
  try {
    return digest_of(read_file("/proc/self/exe"));
  } catch (const Failure&) {
    return APPL_VERSION;
  }
}

bool has_what_formulas_need(const Request& request) {
  if (StandardHost::has_tex()) return true;
  const std::string script = requested_script(request).text;
  const std::array words{"NEWFORMULA", "NEWMATRIX", "MATHS", "PREAMBLE"};
  if (std::ranges::none_of(
          words, [&](const char* word) { return script.find(word) != std::string::npos; }))
    return true;
  // Its formulas may all be in the cache.
  Rehearsal rehearsal(request);
  if (rehearsal.run_until([] { return false; })) return true;
  say(rehearsal.performance.engine.take_messages());
  return false;
}

}  // namespace appl::cli
