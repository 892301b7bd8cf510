// A script in the window, loaded again at each save if it is watched.
#include <fmt/format.h>

#include "commands/commands.hpp"
#include "commands/performance.hpp"
#include "commands/scout.hpp"
#include "commands/watcher.hpp"
#include "terminal.hpp"
#include "window/player.hpp"

namespace appl::cli {
namespace {

using Status = Engine::Status;

class Screening : private TerminalHost {
public:
  explicit Screening(const Request& request)
      : TerminalHost(grants_for(request)),
        request_(request),
        options_(engine_options(request)),
        player_({.title = (request.genesys      ? "GENESYS"
                           : request.statements ? "<-e>"
                                                : request.files[0]) +
                          " - APPL",
                 .draw = request.output.draw,
                 .range = request.frames,
                 .bare = request.genesys},
                doorbell_) {
    options_.live_input = request.input_file.empty();
  }

  /// Returns when the script has ended and any window is closed. False if the script failed.
  bool run() {
    if (request_.watch) watcher_.add(request_.files[0]);
    load();
    while (stop_signal() == 0 && !player_.was_closed()) {
      if (request_.watch && watcher_.has_changed()) load();
      if (candidate_) catch_up();
      if (!loaded_) {
        if (!request_.watch) return false;
        doorbell_.wait(Watcher::interval);
        continue;
      }
      player_.advance();
      if (scout_ && scout_->last_frame() && !scout_->found_no_end())
        player_.foresee(*scout_->last_frame(), scout_->slide_ends());
      if (player_.has_window() && !scout_ && !request_.genesys)
        scout_ = send_scout(*player_.take().journal);
      const bool failed = report(player_.take());
      if (!request_.watch && (failed || (player_.is_finished() && !player_.has_window())))
        return !failed || player_.was_closed();
      std::fflush(stdout);
      player_.rest(candidate_ ? 0.001 : request_.watch ? Watcher::interval : for_ever);
    }
    if (stop_signal() != 0 && loaded_ && !player_.is_finished()) {
      player_.take().engine.give_up("interrupted", "");
      say(player_.take().engine.take_messages());
      return false;
    }
    return player_.was_closed() || (loaded_ && player_.is_finished());
  }

  [[nodiscard]] Stats stats() const {
    return {loaded_ ? player_.take().engine.frames_made() : 0, player_.script_seconds};
  }

  [[nodiscard]] std::vector<InputEvent> input() const {
    return loaded_ ? player_.take().journal->input() : options_.input;
  }

private:
  /// A newer version of the script, on its way to the frame in view.
  struct Candidate {
    Reel reel;
    std::unique_ptr<Scout> scout;
    Stopwatch age{};
    bool reported_slow = false;
  };

  bool interrupted() override {
    constexpr double interval = 0.02;
    if (loaded_ && since_attended_.seconds() > interval) {
      since_attended_ = {};
      player_.attend(0);
    }
    return stop_signal() != 0 || player_.was_closed();
  }

  std::unique_ptr<Scout> send_scout(const Journal& journal) {
    constexpr double most_seconds = 5;
    return std::make_unique<Scout>(*journal.script, journal.options, request_, most_seconds,
                                   [this] { doorbell_.ring(); });
  }

  void complain(const std::string& message) {
    say(message);
    player_.show_error(message);
  }

  /// Whether it has failed.
  bool report(Take& take) {
    const bool failed = take.status() == Status::Error || take.engine.has_error_message();
    const std::string messages = take.engine.take_messages();
    say(messages);
    if (failed && !messages.empty()) player_.show_error(messages);
    return failed;
  }

  void load() {
    candidate_.reset();
    auto journal = std::make_shared<Journal>(Journal{options_});
    journal->options.input = input();
    try {
      journal->script = requested_script(request_);
    } catch (const Failure& failure) {
      if (!loaded_) throw;
      return complain(std::string("appl: error: ") + failure.what() + "\n");
    }
    auto take = std::make_unique<Take>(journal, static_cast<Host&>(*this), Take::Role::Live);
    for (const std::string& used : take->scripts_used) watcher_.add(used);
    if (report(*take)) return;
    if (loaded_) {
      candidate_ = Candidate{Reel(std::move(take)), send_scout(*journal)};
      return;
    }
    check_parameters(take->engine, options_, journal->script->name);
    player_.load(Reel(std::move(take)));
    loaded_ = true;
  }

  /// The scout is given a moment, since a mistake later in the film also keeps the old one.
  void catch_up() {
    constexpr double slice_seconds = 0.02;
    constexpr double patience = 0.2;
    Take& take = candidate_->reel.live();
    // A save that is too short, or empty, does not lose the place.
    if (player_.transport().frame() != landed_) place_ = landed_ = player_.transport().frame();
    const std::int64_t wanted = std::max(place_, request_.frames.first);
    const auto has_arrived = [&] {
      return take.is_over() || take.status() == Status::NeedsInput ||
             take.engine.frames_made() >= wanted;
    };
    for (const Stopwatch slice; !has_arrived() && slice.seconds() < slice_seconds;) {
      if (take.step() == Status::FrameReady && has_arrived()) candidate_->reel.keep(take, wanted);
    }
    if (report(take)) return candidate_.reset();
    if (!has_arrived() && candidate_->age.seconds() > 1 &&
        !std::exchange(candidate_->reported_slow, true))
      complain(fmt::format(
          "appl: note: {} has not reached frame {} yet; does it loop without pausing?\n",
          request_.files[0], wanted));
    const Scout& scout = *candidate_->scout;
    if (!has_arrived() || (!scout.last_frame() && candidate_->age.seconds() < patience)) return;
    if (const std::optional<std::string> failure = scout.failure();
        failure && !scout.found_no_end()) {
      complain(*failure);
    } else {
      player_.load(std::move(candidate_->reel));
      landed_ = player_.transport().frame();
      if (place_ == 0) player_.play();
      scout_ = std::move(candidate_->scout);
      notice("reloaded " + request_.files[0]);
    }
    candidate_.reset();
  }

  const Request& request_;
  Options options_;
  Doorbell doorbell_;
  Watcher watcher_;
  Player player_;
  bool loaded_ = false;
  std::int64_t place_ = 0;   ///< The frame to return to.
  std::int64_t landed_ = 0;  ///< Where the last load came to.
  Stopwatch since_attended_;
  std::unique_ptr<Scout> scout_;
  std::optional<Candidate> candidate_;
};

}  // namespace

int play(const Request& request) {
  const Stopwatch whole;
  Screening screening(request);
  const bool succeeded = screening.run();
  if (request.stats) report_stats(screening.stats(), whole);
  // A gesture is worth keeping even if the script then fails.
  if (const std::vector<InputEvent> input = screening.input(); succeeded || !input.empty())
    save_record(request, input);
  return succeeded ? 0 : exit_mistake;
}

}  // namespace appl::cli
