#include "page/recording.hpp"

#include <filesystem>

namespace appl::page {
namespace {

using Status = Engine::Status;

/// Of the film. A script that has asked for no new file or formula in this long may be endless.
constexpr double quiet_seconds = 60;

Status run_while_it_asks(Engine& engine, const Recorder& recorder, Host& host, Pack& pack) {
  constexpr std::int64_t fuel = 5000;
  std::int64_t questions = 0;
  std::int64_t asked_at = pack.first_frame;
  for (;;) {
    if (host.interrupted()) engine.give_up("interrupted", "");
    const Status status = engine.step(fuel);
    if (status == Status::OutOfFuel) continue;
    // Text is shaped only when it is captured.
    const bool is_seen = status == Status::FrameReady
                             ? engine.frames_made() >= pack.first_frame
                             : status == Status::NeedsInput || engine.frames_made() == 0;
    if (status == Status::Error || (is_seen && !engine.frame())) return Status::Error;
    // What comes after a held slide needs its files too, though its frames cannot be foreseen.
    if (pack.options.live_input && engine.reads_key("nextslide")) {
      for (const bool down : {true, false}) engine.feed(InputEvent::key("nextslide", down));
    } else {
      pack.slide_ends = engine.slide_ends();
    }
    if (status != Status::FrameReady) return status;
    if (pack.last_frame && engine.frames_made() >= *pack.last_frame) return Status::Done;
    if (std::exchange(questions, recorder.fresh_questions) != recorder.fresh_questions)
      asked_at = std::max(asked_at, engine.frames_made());
    const double quiet = static_cast<double>(engine.frames_made() - asked_at) / engine.frame_rate();
    if (quiet > quiet_seconds && !pack.last_frame) return status;
  }
}

}  // namespace

Recording record(const Workshop& workshop, Pack pack,
                 const std::function<void(const Engine&)>& check) {
  pack.script.name = pack.script.identity = std::filesystem::path(pack.script.name).filename();
  pack.options.live_input = pack.options.input.empty();
  Recorder recorder(workshop, pack);
  Engine engine(recorder, pack.options);
  if (!engine.prepare(pack.script)) return {std::nullopt, engine.take_messages()};
  if (check) check(engine);
  const Status status = run_while_it_asks(engine, recorder, workshop.host, pack);
  if (status == Status::Error) return {std::nullopt, engine.take_messages()};
  const bool holds_slide = pack.options.live_input && engine.reads_key("nextslide");
  if (status == Status::Done && !holds_slide) pack.length = engine.frames_made();

  const bool may_differ = status != Status::Done || !engine.parameters().empty() ||
                          (pack.options.live_input && engine.uses_input());
  if (may_differ) recorder.keep_what_may_be_needed();
  if (may_differ || recorder.has_left_out_text) {
    pack.typefaces = typefaces_for(workshop, recorder, pack);
    for (const char* word : {"NEWFORMULA", "NEWMATRIX", "MATHS"})
      pack.needs_maths = pack.needs_maths || recorder.sources.find(word) != std::string::npos;
    pack.needs_maths = pack.needs_maths || !pack.formulas.empty();
  }
  recorder.leave_out_private_notes();
  std::string messages = engine.take_messages();
  return {std::move(pack), std::move(messages)};
}

}  // namespace appl::page
