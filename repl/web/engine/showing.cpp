#include "web/engine/showing.hpp"

#include <fmt/format.h>

#include "late_changes.hpp"
#include "web/engine/supplies.hpp"

namespace appl::web {
namespace {

using cli::Journal;
using cli::Stopwatch;
using cli::Take;
using Status = Engine::Status;

}  // namespace

Showing::Showing(Stock& stock, Options options, const Showing* before)
    : host(stock),
      stock_(stock),
      options_(std::move(options)),
      jobs_(std::make_shared<std::vector<Job>>()) {
  const page::Pack& pack = stock.pack;
  transport.first = transport.position = pack.first_frame;
  if (options_.parameters == pack.options.parameters) {
    scouted_ = pack.length > 0;
    foreseen_ = pack.length;
    foreseen_slide_ends_ = pack.slide_ends;
  }
  transport.playing = false;
  if (!before) return;
  // A film that failed before it came to its place hands that place on.
  const cli::Transport& now = before->transport;
  const bool fell_short =
      before->has_failed() && now.position == now.made && now.made < before->start_.position;
  const cli::Transport& old = fell_short ? before->start_ : now;
  transport.position = std::max(old.position, transport.first);
  transport.played_from = old.played_from;
  // What has been added to the end of a film is played.
  transport.playing = old.playing || (!old.growing && old.position >= old.made);
  start_ = transport;
  transport.loop = before->transport.loop;
  devices = before->devices;
  if (!before->reel_ || !options_.live_input) return;
  options_.input = before->take().journal->input();
  std::erase_if(options_.input,
                [&](const InputEvent& event) { return event.tick > transport.position; });
}

bool Showing::start() {
  // A delay in the middle of a game would have it all replayed.
  for (const auto& [stand_in, stored] : stock_.pack.sounds) {
    try {
      host.decode_sound(stand_in);
    } catch (const Failure&) {
      // The script will be told, if it comes to that sound.
    }
  }
  auto journal = std::make_shared<Journal>(Journal{options_, stock_.pack.script});
  auto first = std::make_unique<Take>(journal, host, Take::Role::Live);
  if (has_met_delay()) return false;
  reel_.emplace(std::move(first));
  marks_ = {journal->end};
  compiled = take().status() != Status::Error;
  take_messages();
  return true;
}

void Showing::go_back_to(Journal::Mark mark) {
  auto journal = std::make_shared<Journal>(take().journal->until(mark));
  jobs_->clear();
  screen_ = nullptr;
  reel_.reset();
  reel_.emplace(std::make_unique<Take>(journal, host, Take::Role::Replay));
  std::erase_if(said_at_, [&](const Journal::Mark& each) { return each.acts >= mark.acts; });
  std::erase_if(marks_, [&](const Journal::Mark& each) { return each.steps > mark.steps; });
  replaying_ = true;
  conversing_ = std::ranges::any_of(journal->acts, [](const Journal::Act& act) {
    return std::holds_alternative<Script>(act.what);
  });
}

template <typename Act>
bool Showing::attempt(Act act) {
  const Journal::Mark mark = take().journal->end;
  const std::size_t lines = host.printed.size();
  act();
  if (!has_met_delay()) return true;
  host.printed.resize(std::min(lines, host.printed.size()));
  go_back_to(mark);
  return false;
}

void Showing::take_messages() {
  const bool is_error =
      !conversing_ && (engine().has_error_message() || take().status() == Status::Error);
  (is_error ? failure : warnings) += engine().take_messages();
  for (const std::string& warning : std::exchange(stock_.typesetter.warnings, {}))
    warnings += "warning: " + warning + "\n";
}

bool Showing::has_unfinished_job() const {
  std::erase_if(*jobs_, [](const Job& job) { return job.is_done(); });
  return !jobs_->empty() && !has_failed();
}

bool Showing::is_over() const {
  return conversing_ ? take().status() == Status::Done : take().is_over();
}

bool Showing::is_length_known() const {
  return !transport.growing || (foreseen_ > 0 && foreseen_ >= transport.made);
}

bool Showing::is_awaiting_input() const {
  return reel_ && !replaying_ && take().status() == Status::NeedsInput && !fed_;
}

void Showing::note_late_changes() {
  const std::shared_ptr<const Frame> last = reel_->find(reel_->length());
  if (!last || std::exchange(has_seen_end_, true)) return;
  take_messages();
  // What cannot be drawn after the film's end is no fault of the film.
  if (const auto screen = engine().frame(); screen && cli::has_changed_since(*last, *screen))
    warnings += fmt::format("note: {}\n", cli::late_changes_note);
  engine().take_messages();
}

/// One step takes less time than a look at a browser's clock.
Status Showing::run_a_little() {
  constexpr int most_steps = 50;
  Status status = take().step();
  for (int steps = 1; steps < most_steps && status == Status::OutOfFuel; ++steps) {
    if (replaying_ && take().has_caught_up()) break;
    status = take().step();
  }
  return status;
}

/// Few frames on the way to another are. One who seeks past the end will be shown the last.
bool Showing::may_be_looked_at(std::int64_t number) const {
  constexpr std::int64_t near = 3;
  return number > transport.position - near || number == foreseen_;
}

/// False if it met a delay.
bool Showing::step() {
  if (replaying_ && take().has_caught_up()) {
    take().go_live();
    engine().take_messages();
    replaying_ = false;
    return attempt([] { /* The replay itself may have met one. */ });
  }
  screen_ = nullptr;
  const bool went = attempt([&] {
    // What a page has started goes on after the script's end.
    if (!replaying_ && is_over()) conversing_ = take().enter({"<page>", "PAUSE for 1"}).has_value();
    fed_ = false;
    if (run_a_little() != Status::FrameReady) return;
    screen_changed_ = false;
    if (may_be_looked_at(reel_->length())) reel_->keep(take(), transport.position);
  });
  if (!went || replaying_) return went;
  if (take().status() == Status::FrameReady) marks_.push_back(take().journal->end);
  if (conversing_ && is_over() && !has_unfinished_job()) {
    screen_changed_ = true;
    transport.playing = false;
  }
  take_messages();
  return true;
}

void Showing::measure() {
  if (replaying_) return;
  const std::optional<std::int64_t> last = stock_.pack.last_frame;
  transport.made = reel_->length();
  transport.growing = (!is_over() || has_unfinished_job()) && !(last && transport.made >= *last);
  transport.last = std::max(transport.made, transport.growing ? foreseen_ : 0);
  if (!transport.growing) transport.position = transport.frame();
  transport.note_slide_ends(engine().slide_ends(), foreseen_slide_ends_);
}

/// False if it met a delay.
bool Showing::find_frame(double seconds) {
  const std::int64_t number = transport.frame();
  const bool is_stopped = is_awaiting_input() || screen_changed_ || (number == 0 && !has_failed());
  const bool went = attempt([&] {
    if (is_stopped && number == transport.made) {
      if (!screen_) screen_ = engine().frame();
      if (screen_) frame = screen_;
    } else if (number > 0) {
      if (!reel_->has(number)) reel_->replay_to(number, seconds);
      if (auto kept = reel_->find(number)) frame = std::move(kept);
      is_in_view_ = reel_->has(number);
      if (is_in_view_ && !conversing_ && take().status() == Status::Done) note_late_changes();
    }
  });
  if (went) take_messages();
  return went;
}

Showing::Progress Showing::work(double seconds) {
  if (!reel_ && !start()) return Progress::Delayed;
  measure();
  const bool is_live = options_.live_input && engine().uses_input();
  // A film that is played on from the past listens again, and need not do what it did.
  if (is_live && !replaying_ && transport.playing && transport.position < transport.made) {
    std::erase_if(take().journal->options.input,
                  [&](const InputEvent& event) { return event.tick >= transport.position; });
    go_back_to(marks_[transport.position - 1]);
    failure.clear();
  }
  for (const Stopwatch slice;;) {
    if (!replaying_ && transport.position > transport.made && transport.growing) {
      for (InputEvent& event : devices.take()) {
        fed_ = options_.live_input;
        if (fed_) take().feed(std::move(event), false);
      }
    }
    if (!replaying_ && (transport.position <= transport.made || is_awaiting_input())) break;
    if (slice.seconds() > seconds) return Progress::Busy;
    if (!step()) return Progress::Delayed;
    measure();
  }
  if (!transport.playing) devices.keep_only_states();
  is_in_view_ = true;
  if (!find_frame(seconds)) return Progress::Delayed;
  measure();
  return is_in_view_ ? Progress::Arrived : Progress::Busy;
}

Showing::Progress Showing::bring_engine_here(double seconds) {
  if (reel_ && !replaying_ && transport.position < transport.made) {
    if (!transport.growing) foreseen_ = transport.made;
    if (!transport.growing) foreseen_slide_ends_ = transport.slide_ends;
    go_back_to(marks_[transport.position]);
    failure.clear();
  }
  return work(seconds);
}

bool Showing::carry_out(std::function<std::optional<Job>(Engine&)> deed) {
  const auto work = [deed = std::move(deed), jobs = jobs_](Engine& own) {
    if (const std::optional<Job> job = deed(own)) jobs->push_back(*job);
  };
  said_at_.push_back(take().journal->end);
  if (!attempt([&] { take().carry_out({work}); })) return false;
  screen_changed_ = true;
  go_on_from_end();
  return true;
}

bool Showing::type(const std::string& statements) {
  said_at_.push_back(take().journal->end);
  if (!attempt([&] { conversing_ |= take().enter({"<prompt>", statements}).has_value(); }))
    return false;
  warnings += engine().take_messages();
  screen_changed_ = true;
  go_on_from_end();
  return true;
}

bool Showing::undo() {
  const std::vector<Journal::Act>& acts = take().journal->acts;
  while (!said_at_.empty() && said_at_.back().acts >= acts.size()) said_at_.pop_back();
  if (said_at_.empty()) return false;
  go_back_to(said_at_.back());
  transport.position = std::min<std::int64_t>(transport.position, std::ssize(marks_) - 1);
  transport.playing = false;
  screen_changed_ = true;
  return true;
}

void Showing::halt() {
  if (!conversing_ || replaying_ || is_over()) return stop();
  take().stop(take().status() == Status::FrameReady ? Journal::Stop::Halt
                                                    : Journal::Stop::Interrupt);
  jobs_->clear();
  transport.position = transport.made + 1;
}

void Showing::go_on_from_end() {
  foreseen_failure.clear();
  screen_ = nullptr;
  const bool had_ended = !transport.growing;
  measure();
  if (!had_ended || !transport.growing) return;
  transport.playing = true;
  transport.position = transport.made + 1;
}

void Showing::stop() { transport.seek(transport.frame()); }

bool Showing::scout(double seconds) {
  if (scouted_ || !compiled || !transport.growing) return false;
  if (!scout_) scout_.emplace(stock_, options_);
  const bool goes_on = scout_->run(seconds);
  if (has_met_delay()) {
    scout_.reset();
    return true;
  }
  if (!goes_on || scout_->slide_ends().size() > foreseen_slide_ends_.size())
    foreseen_slide_ends_ = scout_->slide_ends();
  if (goes_on) return true;
  if (scout_->length() > 0) foreseen_ = scout_->length();
  if (said_at_.empty()) foreseen_failure = scout_->take_sure_failure();
  scouted_ = true;
  scout_.reset();
  measure();
  return true;
}

}  // namespace appl::web
