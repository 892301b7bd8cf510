#include <fmt/format.h>

#include "commands/commands.hpp"
#include "commands/performance.hpp"
#include "commands/progress.hpp"
#include "commands/rehearsal.hpp"
#include "commands/scout.hpp"
#include "late_changes.hpp"
#include "terminal.hpp"

namespace appl::cli {
namespace {

using Moment = Performance::Moment;

/// With no bar to show, a scout is worth its time only once a film might be endless.
constexpr double seconds_before_scouting = 20;
/// A short film that fails is run up to its mistake, so that all it prints is seen.
constexpr std::int64_t frames_worth_skipping = 1000;

void note_late_changes(Engine& engine, const Frame& last_frame) {
  say(engine.take_messages());
  const std::shared_ptr<const Frame> screen = engine.frame();
  engine.take_messages();  // What cannot be drawn after the film's end is no fault of the film.
  if (screen && has_changed_since(last_frame, *screen)) notice(late_changes_note);
}

/// A range may happen to reach the film's end. That is worth finding out for its sound, which must
/// be as in the whole film, and for the last shard of numbered frames.
FilmWriter::Ending ending_of(const Engine& engine, const Request& request) {
  const std::optional<Shard>& shard = request.output.shard;
  const bool matters = engine.has_sound() ||
                       (shard && shard->number == shard->count && is_numbered(request.output.path));
  const bool ended =
      engine.has_ended() || (matters && ends_with_frame(request, engine.frames_made()));
  return ended ? FilmWriter::Ending::OfFilm : FilmWriter::Ending::OfPart;
}

/// Whether every frame was given to the writer.
bool film(Performance& performance, FilmWriter& writer, const Request& request,
          const std::function<std::unique_ptr<Scout>()>& send_scout) {
  std::unique_ptr<Scout> scout = messages_reach_terminal() ? send_scout() : nullptr;
  Progress progress;
  const std::int64_t skipped = request.frames.first - 1;
  Moment moment = Moment::Busy;
  std::shared_ptr<const Frame> frame;
  while ((moment = performance.advance()) != Moment::End) {
    if (moment == Moment::Failed) return false;
    if (moment != Moment::Frame) continue;
    frame = performance.frame();
    if (!frame) return false;
    writer.add(frame);

    if (!scout && !request.frames.last &&
        static_cast<double>(frame->number) > seconds_before_scouting * frame->rate)
      scout = send_scout();
    const std::optional<std::int64_t> last = scout ? scout->last_frame() : std::nullopt;
    if (const auto failure = last && *last > frame->number + frames_worth_skipping
                                 ? scout->failure()
                                 : std::nullopt) {
      say(*failure);
      return false;
    }
    progress.update(frame->number - skipped, last ? std::optional(*last - skipped) : std::nullopt);
  }

  const std::int64_t length = std::max<std::int64_t>(performance.engine.frames_made(), 1);
  if (length <= skipped)
    throw Failure(fmt::format("--frames starts at {}, but the film ends at {}",
                              request.frames.first, length));
  if (frame && performance.engine.has_ended()) note_late_changes(performance.engine, *frame);
  if (frame) return true;
  const std::shared_ptr<const Frame> still = performance.frame();
  if (still) writer.add(still);
  return still != nullptr;
}

}  // namespace

int render(const Request& asked) {
  if (asked.output.format == FilmFormat::Page) return render_page(asked);
  const Stopwatch whole;
  const std::optional<Request> found = with_shard_found(asked);
  if (!found) return exit_mistake;
  const Request& request = *found;
  TerminalHost host(grants_for(request));
  host.output = request.output.path;
  const Script script = requested_script(request);
  const Options options = engine_options(request);
  Performance performance(host, script, options, request.frames, Performance::Limit::AnHour);
  if (const std::string mistakes = performance.engine.take_messages(); !mistakes.empty()) {
    say(mistakes);
    return exit_mistake;
  }

  if (!has_what_formulas_need(request)) return exit_mistake;
  for (const std::string& file :
       {request.files.empty() ? "" : request.files[0], request.input_file})
    check_not_replaced(file, host.output);
  check_later_reads(request);

  ExportOptions output = request.output;
  output.notice = notice;
  output.warn = warning;
  output.shape_text = [&host](const TextRequest& label) { return host.shape_text(label); };
  // A script from elsewhere must not be able to plant a segment, or to guess at one.
  if (output.format == FilmFormat::Mp4 && !request.no_cache && !request.safe)
    output.cache = cache_folder("segments");
  if (is_numbered(output.path) || !output.cache.empty()) output.build = build_identity();
  output.cancelled = [] { return stop_signal() != 0; };
  FilmWriter writer(output);
  const bool complete = film(performance, writer, request,
                             [&] { return std::make_unique<Scout>(script, options, request); });
  say(performance.engine.take_messages());
  if (!complete) return exit_mistake;
  performance.stats.output = writer.finish(ending_of(performance.engine, request));
  save_record(request, options.input);
  if (messages_reach_terminal() && !output.path.empty() && output.format != FilmFormat::Raw)
    say(fmt::format("wrote {} in {:.1f} s\n", output.path, whole.seconds()));
  if (request.stats) report_stats(performance.stats, whole);
  report_costs(performance.engine.costs());
  return 0;
}

int join(const Request& request) {
  ExportOptions output = request.output;
  output.cancelled = [] { return stop_signal() != 0; };
  join_shards(request.files, output);
  return 0;
}

}  // namespace appl::cli
