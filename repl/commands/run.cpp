#include "commands/commands.hpp"
#include "commands/performance.hpp"
#include "terminal.hpp"
#include "window/player.hpp"

namespace appl::cli {
namespace {

using Moment = Performance::Moment;

bool run_headless(Performance& performance) {
  Moment moment = Moment::Busy;
  while (moment != Moment::End && moment != Moment::Failed) moment = performance.advance();
  return moment == Moment::End;
}

}  // namespace

int run(const Request& request) {
  const Stopwatch whole;
  TerminalHost host;
  const Script script = requested_script(request);
  Options options = engine_options(request);
  const bool windowed = !request.headless && Window::may_open();
  options.live_input = windowed && request.input_file.empty();
  Performance performance(host, script, options, request.frames,
                          windowed ? Performance::Limit::None : Performance::Limit::ManyFrames);

  Player player(performance, script.name, request.output.draw, options.live_input);
  const bool succeeded = request.headless ? run_headless(performance) : player.play();
  say(performance.engine.take_messages());
  // A gesture is worth keeping even if the script then fails.
  if (succeeded || !player.events().empty())
    save_record(request, options.live_input ? player.events() : options.input);
  if (request.stats) report_stats(performance, {}, whole);
  return succeeded ? 0 : exit_mistake;
}

}  // namespace appl::cli
