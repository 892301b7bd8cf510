#include "commands/scout.hpp"

#include "commands/performance.hpp"
#include "quiet_host.hpp"

namespace appl::cli {

Scout::Scout(const Script& script, const Options& options, const Request& request,
             double most_seconds, const std::function<void()>& on_return)
    : thread_([this, script, options, request, most_seconds,
               on_return](const std::stop_token& stop) {
        using Moment = Performance::Moment;
        try {
          const Stopwatch away;
          QuietHost host(grants_for(request),
                         [&] { return stop.stop_requested() || away.seconds() > most_seconds; });
          host.recall = stop;
          Performance performance(host, script, options, request.frames,
                                  Performance::Limit::AnHour);
          Moment moment = Moment::Busy;
          const auto needs_animator = [&] {
            return options.live_input &&
                   (moment == Moment::NeedsInput || performance.engine.uses_input());
          };
          while (moment != Moment::End && moment != Moment::Failed && !needs_animator())
            moment = performance.advance();
          no_end_ = needs_animator() || performance.seemed_endless || host.interrupted();
          last_frame_ = performance.engine.frames_made();
          slide_ends_ = performance.engine.slide_ends();
          if (moment == Moment::Failed && stop_signal() == 0)
            failure_ = performance.engine.take_messages();
          back_ = true;
          if (on_return) on_return();
        } catch (const std::exception&) {
          // The render goes on without a forecast.
        }
      }) {}

std::optional<std::int64_t> Scout::last_frame() const {
  return back_ ? std::optional(last_frame_) : std::nullopt;
}

std::optional<std::string> Scout::failure() const {
  return back_ && !failure_.empty() ? std::optional(failure_) : std::nullopt;
}

}  // namespace appl::cli
