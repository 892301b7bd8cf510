#include "commands/performance.hpp"

#include <fmt/format.h>

#include <appl/space.hpp>
#include <cmath>

#include "terminal.hpp"

namespace appl::cli {
namespace {

/// Little, so that even a loop of slow commands soon meets an interrupt, or the end of patience.
constexpr std::int64_t fuel_per_slice = 5000;
constexpr double seconds_in_an_hour = 3600;

}  // namespace

Performance::Performance(Host& host, const Script& script, const Options& options, FrameRange range,
                         Limit limit)
    : engine(host, options), host_(host), range_(range), limit_(range.last ? Limit::None : limit) {
  if (engine.prepare(script)) check_parameters(engine, options, script.name);
}

bool Performance::check_length() {
  const std::int64_t most = limit_ == Limit::AnHour
                                ? std::llround(seconds_in_an_hour * engine.frame_rate())
                                : many_frames;
  if (limit_ == Limit::None || engine.frames_made() <= most) return true;
  seemed_endless = true;
  engine.give_up(
      fmt::format("this film seems endless: it is still going after {} frames{}", most,
                  limit_ == Limit::AnHour ? ", which is an hour" : ""),
      std::string("give its loop or its GO an end, or choose its frames, however many, with "
                  "--frames 1-240") +
          (engine.uses_input() ? "\nit reads the devices, so it may need --input FILE" : ""));
  return false;
}

Performance::Moment Performance::advance() {
  if (host_.interrupted()) {
    if (!engine.has_ended()) engine.give_up("interrupted", "");
    return Moment::Failed;
  }
  if (range_.last && engine.frames_made() >= *range_.last) return Moment::End;
  const Stopwatch stopwatch;
  const Engine::Status status = engine.step(fuel_per_slice);
  stats.script_seconds += stopwatch.seconds();
  stats.frames = engine.frames_made();
  switch (status) {
    case Engine::Status::FrameReady:
      if (!check_length()) return Moment::Failed;
      return engine.frames_made() >= range_.first ? Moment::Frame : Moment::Busy;
    case Engine::Status::NeedsInput: return Moment::NeedsInput;
    case Engine::Status::OutOfFuel: return Moment::Busy;
    case Engine::Status::Done: return Moment::End;
    case Engine::Status::Error: break;
  }
  return Moment::Failed;
}

std::shared_ptr<const Frame> Performance::frame() {
  const Stopwatch stopwatch;
  std::shared_ptr<const Frame> made = engine.frame();
  stats.capture_seconds += stopwatch.seconds();
  if (made && (!stats.last_frame || stats.last_frame->number != made->number)) {
    std::ranges::transform(stats.orders, made->tally.orders, stats.orders.begin(), std::plus());
    stats.last_frame = made;
  }
  return made;
}

void report_stats(const Stats& stats, const Stopwatch& whole) {
  say(fmt::format("frames    {:8}\n", stats.frames));
  for (const auto& [stage, seconds] : {std::pair("script", stats.script_seconds),
                                       {"capture", stats.capture_seconds},
                                       {"draw", stats.output.drawing},
                                       {"encode", stats.output.encoding},
                                       {"write", stats.output.writing},
                                       {"elapsed", whole.seconds()}}) {
    say(fmt::format("{:9} {:8.3f} s\n", stage, seconds));
  }
  if (!stats.last_frame) return;
  const Tally& tally = stats.last_frame->tally;
  say(fmt::format("facets {}\nparts {} drawn, {} left out\n", count_facets(*stats.last_frame),
                  tally.parts_drawn, tally.parts_left_out));
  const auto [same, shifted, warped, afresh] = stats.orders;
  say(fmt::format("orders {} reused, {} shifted, {} warped, {} drawn afresh\n", same, shifted,
                  warped, afresh));
}

void report_costs(const std::vector<Cost>& costs) {
  constexpr std::size_t most_rows = 15;
  double total = 0;
  for (const Cost& cost : costs) total += cost.own_seconds;
  if (total <= 0) return;
  say("   own  with calls\n");
  for (const Cost& cost : std::span(costs).first(std::min(costs.size(), most_rows))) {
    say(fmt::format("{:5.1f}% {:10.1f}%  {:20} {}\n", 100 * cost.own_seconds / total,
                    100 * cost.seconds / total, cost.name, cost.place));
  }
}

}  // namespace appl::cli
