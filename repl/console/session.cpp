#include "console/session.hpp"

#include "console/statements.hpp"

namespace appl::cli {

Session::Session(const Options& options, Host& world, Player& player) : player_(player) {
  player_.load(Reel(std::make_unique<Take>(std::make_shared<Journal>(Journal{options}), world,
                                           Take::Role::Live)));
}

bool Session::say(const Script& text, bool resumes) {
  const Journal::Mark mark = take().journal->end;
  const std::optional<Console::Entry> entry = take().enter(text);
  if (!entry) return false;
  const bool only_looks = entry->is_expression || first_word(code_of(text.text)).first == "PRINT";
  if (!resumes && !only_looks && !std::exchange(turn_begun_, true))
    turns_.push_back({mark, said_.size()});
  said_.push_back({text.text, *entry, resumes, console().tick(), mark.acts, mark.reads,
                   console().has_strands()});
  frames_before_ = take().engine.frames_made();
  questions_before_ = console().device_questions();
  player_.update_devices();
  player_.follow();
  return true;
}

void Session::stop(Journal::Stop how) {
  take().stop(how);
  said_.back().ending =
      how == Journal::Stop::Halt ? Said::Ending::Halted : Said::Ending::Interrupted;
  player_.follow();
}

void Session::note(Engine::Status status) {
  Said& last = said_.back();
  if (status == Engine::Status::Error) last.ending = Said::Ending::Failed;
  last.frames = take().engine.frames_made() - frames_before_;
  last.asked_devices = console().device_questions() > questions_before_;
  if (status == Engine::Status::Done) last.answers = take().console.take_answers();
}

std::string Session::undo(const std::function<bool()>& give_up) {
  if (turns_.empty()) throw Failure("there is nothing to undo");
  const Turn turn = turns_.back();
  auto earlier = std::make_unique<Take>(std::make_shared<Journal>(take().journal->until(turn.mark)),
                                        take().world(), Take::Role::Replay);
  while (!earlier->has_caught_up()) {
    if (give_up()) throw Failure("UNDO was interrupted, and changed nothing");
    earlier->step();
  }
  earlier->engine.take_messages();
  earlier->go_live();
  player_.load(Reel(std::move(earlier)));
  player_.follow();
  std::string undone(code_of(said_[turn.said].text));
  said_.resize(turn.said);
  turns_.pop_back();
  turn_begun_ = false;
  return undone;
}

}  // namespace appl::cli
