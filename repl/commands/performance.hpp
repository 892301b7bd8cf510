#pragma once

#include <chrono>

#include "request.hpp"
#include "stopwatch.hpp"

namespace appl::cli {

struct Stats {
  std::int64_t frames = 0;
  double script_seconds = 0;
  double capture_seconds = 0;
  FilmWriter::Times output{};
  std::shared_ptr<const Frame> last_frame{};
  std::array<std::int64_t, 4> orders{};  ///< Of the cards, in all the frames.
};

/// One run of a script, from its first statement to the last frame asked for.
class Performance {
public:
  enum class Moment : std::uint8_t { Frame, NeedsInput, Busy, End, Failed };

  /// When a film is taken to be endless, unless --frames gives it an end.
  enum class Limit : std::uint8_t { AnHour, ManyFrames, None };

  /// Throws UsageError if a --set names no PARAMETER.
  Performance(Host& host, const Script& script, const Options& options, FrameRange range,
              Limit limit);

  /// Runs for a few milliseconds at most. Frames before the range are made, but come as Busy.
  Moment advance();
  /// Null if it cannot be made; the engine's messages say why.
  std::shared_ptr<const Frame> frame();

  Engine engine;
  Stats stats;
  bool seemed_endless = false;

private:
  [[nodiscard]] bool check_length();

  Host& host_;
  FrameRange range_;
  Limit limit_;
};

void report_stats(const Stats& stats, const Stopwatch& whole);
void report_costs(const std::vector<Cost>& costs);

}  // namespace appl::cli
