#include <fmt/format.h>

#include "commands/commands.hpp"
#include "commands/performance.hpp"
#include "terminal.hpp"
#include "window/window.hpp"

namespace appl::cli {
namespace {

using Moment = Performance::Moment;

/// Unless it is meant to be headless, it is an error for the script to draw.
int run_unseen(const Request& request) {
  const Stopwatch whole;
  TerminalHost host(grants_for(request));
  const Options options = engine_options(request);
  Performance performance(host, requested_script(request), options, request.frames,
                          Performance::Limit::ManyFrames);
  Moment moment = Moment::Busy;
  while (moment != Moment::End && moment != Moment::Failed) {
    moment = performance.advance();
    const bool still = moment == Moment::End && performance.engine.frames_made() == 0;
    if (request.headless || (moment != Moment::Frame && !still)) continue;
    const std::shared_ptr<const Frame> frame = performance.frame();
    if (!frame) moment = Moment::Failed;
    if (frame && (!frame->nodes.empty() || frame->background != Colour{}))
      throw NoDisplay("there is no display");
  }
  say(performance.engine.take_messages());
  if (moment == Moment::End) save_record(request, options.input);
  if (request.stats) report_stats(performance.stats, whole);
  report_costs(performance.engine.costs());
  return moment == Moment::End ? 0 : exit_mistake;
}

}  // namespace

void require_display(const std::string& user) {
  if (!Window::may_open()) throw Failure(user + " needs a window, but there is no display");
}

int run(const Request& request) {
  if (request.watch || request.genesys) require_display(request.watch ? "--watch" : "GENESYS");
  try {
    return !request.headless && Window::may_open() ? play(request) : run_unseen(request);
  } catch (const NoDisplay& failure) {
    throw Failure(fmt::format(
        "this script draws, but {}\n  help: write it to a file with `appl render {} -o film.mp4`, "
        "or add --headless to draw nothing",
        failure.what(), request.statements || request.files[0] == "-" ? "FILE" : request.files[0]));
  }
}

}  // namespace appl::cli
