#include "commands/scout.hpp"

#include <appl/standard_host.hpp>

#include "commands/performance.hpp"

namespace appl::cli {
namespace {

class QuietHost : public StandardHost {
public:
  explicit QuietHost(std::stop_token stop) : stop_(std::move(stop)) {}
  bool interrupted() override { return stop_.stop_requested(); }

private:
  std::stop_token stop_;
};

}  // namespace

Scout::Scout(const Script& script, const Options& options, FrameRange range)
    : thread_([this, script, options, range](const std::stop_token& stop) {
        using Moment = Performance::Moment;
        try {
          QuietHost host(stop);
          Performance performance(host, script, options, range, Performance::Limit::AnHour);
          Moment moment = Moment::Busy;
          while (moment != Moment::End && moment != Moment::Failed) moment = performance.advance();
          last_frame_ = performance.engine.frames_made();
          if (moment == Moment::Failed) failure_ = performance.engine.take_messages();
          back_ = true;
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
