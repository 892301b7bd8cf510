#include "commands/rehearsal.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "commands/performance.hpp"
#include "quiet_host.hpp"
#include "terminal.hpp"

namespace appl::cli {
namespace {

using Moment = Performance::Moment;

struct Rehearsal {
  explicit Rehearsal(const Request& request)
      : performance(host, requested_script(request), engine_options(request), request.frames,
                    Performance::Limit::AnHour) {}

  /// False if the script fails first.
  bool run_until(const std::function<bool()>& enough) {
    Moment moment = Moment::Busy;
    while (moment != Moment::End && moment != Moment::Failed && !enough())
      moment = performance.advance();
    return moment != Moment::Failed;
  }

  QuietHost host{[] { return stop_signal() != 0; }};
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

bool has_what_formulas_need(const Request& request) {
  if (StandardHost::has_tex() ||
      requested_script(request).text.find("NEWFORMULA") == std::string::npos)
    return true;
  // Its formulas may all be in the cache.
  Rehearsal rehearsal(request);
  if (rehearsal.run_until([] { return false; })) return true;
  say(rehearsal.performance.engine.take_messages());
  return false;
}

}  // namespace appl::cli
