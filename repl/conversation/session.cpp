#include "conversation/session.hpp"

#include "conversation/statements.hpp"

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

std::unique_ptr<Take> Session::replayed(Journal journal, const std::function<bool()>& give_up,
                                        const char* word) const {
  auto again = std::make_unique<Take>(std::make_shared<Journal>(std::move(journal)), take().world(),
                                      Take::Role::Replay);
  while (!again->has_caught_up()) {
    if (give_up()) throw Failure(std::string(word) + " was interrupted, and changed nothing");
    again->step();
  }
  again->go_live();
  again->engine.take_messages();
  return again;
}

void Session::adopt(std::unique_ptr<Take> take) {
  player_.load(Reel(std::move(take)));
  player_.follow();
}

bool Session::recover(Minutes minutes, const std::function<bool()>& give_up) {
  std::unique_ptr<Take> again = replayed(std::move(minutes.journal), give_up, "RESUME");
  if (!again->kept_to_journal() || again->engine.frames_made() != minutes.frames ||
      minutes.said.empty())
    return false;
  adopt(std::move(again));
  said_ = std::move(minutes.said);
  turns_ = std::move(minutes.turns);
  frames_before_ = minutes.frames - said_.back().frames;
  questions_before_ = console().device_questions() - (said_.back().asked_devices ? 1 : 0);
  if (!is_free() && take().status() != Engine::Status::Error)
    stop(take().status() == Engine::Status::FrameReady ? Journal::Stop::Halt
                                                       : Journal::Stop::Interrupt);
  return true;
}

std::string Session::undo(const std::function<bool()>& give_up) {
  if (turns_.empty()) throw Failure("there is nothing to undo");
  const Turn turn = turns_.back();
  adopt(replayed(take().journal->until(turn.mark), give_up, "UNDO"));
  std::string undone(code_of(said_[turn.said].text));
  said_.resize(turn.said);
  turns_.pop_back();
  turn_begun_ = false;
  return undone;
}

}  // namespace appl::cli
