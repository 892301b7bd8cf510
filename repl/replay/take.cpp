#include "replay/take.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <appl/files.hpp>
#include <sstream>

namespace appl::cli {

using Status = Engine::Status;

Journal Journal::until(Mark mark) const {
  Journal earlier = *this;
  earlier.acts.resize(mark.acts);
  earlier.reads.resize(mark.reads);
  std::erase_if(earlier.interrupts, [&](std::int64_t poll) { return poll >= mark.polls; });
  earlier.broken_words.erase(earlier.broken_words.lower_bound(mark.steps),
                             earlier.broken_words.end());
  earlier.end = mark;
  return earlier;
}

std::vector<InputEvent> Journal::input() const {
  std::vector<InputEvent> events = options.input;
  for (const Act& act : acts) {
    if (const auto* fed = std::get_if<Feed>(&act.what)) events.push_back(fed->event);
  }
  std::ranges::stable_sort(events, {}, &InputEvent::tick);
  return events;
}

Take::Take(std::shared_ptr<Journal> own_journal, Host& world, Role role)
    : world_(world), role_(role), journal(std::move(own_journal)), engine(*this, journal->options) {
  if (journal->script)
    status_ = engine.prepare(*journal->script) ? Status::OutOfFuel : Status::Error;
  if (role_ == Role::Live) {
    journal->end = at_;
  } else {
    follow_journal();
  }
}

bool Take::is_over() const {
  return status_ == Status::Done || (status_ == Status::Error && journal->script);
}

bool Take::has_caught_up() const { return at_.steps >= journal->end.steps; }

bool Take::kept_to_journal() const { return !strayed_ && at_.reads == journal->reads.size(); }

void Take::go_live() {
  follow_journal();
  role_ = Role::Live;
}

Status Take::step() {
  if (role_ == Role::Replay) follow_journal();
  since_signal_.reset();
  status_ = engine.step(fuel_per_step);
  if (role_ == Role::Replay && status_ != Status::Error &&
      journal->broken_words.contains(at_.steps)) {
    // The word was broken off at a place that has not come up this time.
    engine.give_up("interrupted", "");
    status_ = Status::Error;
  }
  ++at_.steps;
  if (role_ == Role::Live) journal->end = at_;
  // The last acts have no step after them. A frame must be captured before any is followed.
  if (role_ == Role::Replay && has_caught_up() && status_ != Status::FrameReady) follow_journal();
  return status_;
}

void Take::follow_journal() {
  while (at_.acts < journal->acts.size() && journal->acts[at_.acts].step == at_.steps) {
    const auto& what = journal->acts[at_.acts].what;
    if (const auto* text = std::get_if<Script>(&what);
        text && !(console.is_free() && enter(*text))) {
      strayed_ = true;
      ++at_.acts;
    }
    if (const auto* fed = std::get_if<Journal::Feed>(&what)) feed(fed->event, fed->now);
    if (const auto* how = std::get_if<Journal::Stop>(&what)) stop(*how);
    if (const auto* deed = std::get_if<Journal::Deed>(&what)) carry_out(*deed);
  }
}

void Take::note(decltype(Journal::Act::what) what) {
  ++at_.acts;
  if (role_ == Role::Replay) return;
  journal->acts.push_back({at_.steps, std::move(what)});
  journal->end = at_;
}

std::optional<Console::Entry> Take::enter(const Script& text) {
  signals_heeded_ = signals_received();
  const std::size_t reads = at_.reads;
  std::optional<Console::Entry> entry = console.enter(text);
  if (entry) {
    status_ = Status::OutOfFuel;
    note(text);
  } else if (role_ == Role::Live) {
    journal->reads.resize(at_.reads = reads);
  }
  return entry;
}

InputEvent Take::feed(InputEvent event, bool now) {
  event = now ? console.feed_now(std::move(event)) : engine.feed(std::move(event));
  note(Journal::Feed{event, now});
  return event;
}

void Take::stop(Journal::Stop how) {
  if (how == Journal::Stop::Halt) console.halt();
  if (how == Journal::Stop::Interrupt) console.interrupt();
  if (how == Journal::Stop::Endless)
    engine.give_up("this command seems endless", "give it an end, as with GO for 10s");
  status_ = Status::OutOfFuel;
  note(how);
}

void Take::carry_out(const Journal::Deed& deed) {
  deed.work(engine);
  note(deed);
}

void Take::print(std::string_view line) {
  if (role_ == Role::Live) world_.print(line);
}

Script Take::read(const std::function<Script()>& from_world) {
  if (role_ == Role::Live) {
    try {
      journal->reads.push_back({from_world()});
    } catch (const Failure& failure) {
      journal->reads.push_back({{}, failure.what()});
    }
  }
  const Journal::Read& read = journal->reads.at(at_.reads++);
  if (read.failure) throw Failure(*read.failure);
  return read.content;
}

Script Take::read_script(const std::string& name, const std::string& using_script) {
  scripts_used.push_back(beside(using_script, name));
  return read([&] { return world_.read_script(name, using_script); });
}

std::string Take::read_data(const std::string& name, const std::string& script) {
  data_used.insert(beside(script, name));
  return read([&] { return Script{name, world_.read_data(name, script)}; }).text;
}

/// It counts as a read, since the script may learn that it failed.
void Take::write_data(const std::string& name, const std::string& script,
                      std::string_view content) {
  read([&] {
    world_.write_data(name, script, content);
    return Script{};
  });
}

void Take::remove_data(const std::string& name, const std::string& script) {
  read([&] {
    world_.remove_data(name, script);
    return Script{};
  });
}

void Take::write_later(const std::string& name, const std::string& script, Pieces content) {
  read([&] {
    world_.write_later(name, script, std::move(content));
    return Script{};
  });
}

void Take::render_later(const std::string& name, const std::string& script, FilmOrder order) {
  read([&] {
    world_.render_later(name, script, std::move(order));
    return Script{};
  });
}

ErrandState Take::errand(const std::string& name, const std::string& script, double seconds) {
  const Script noted = read([&] {
    const auto [stage, share, message] = world_.errand(name, script, seconds);
    return Script{fmt::format("{} {:.0f}", static_cast<int>(stage), 1000 * share), message};
  });
  int stage = 0;
  int thousandths = 0;
  std::istringstream(noted.name) >> stage >> thousandths;
  return {static_cast<ErrandState::Stage>(stage), thousandths / 1000.0, noted.text};
}

std::vector<std::string> Take::list_folder(const std::string& name, const std::string& script) {
  std::istringstream listing(read([&] {
                               Script all;
                               for (const std::string& each : world_.list_folder(name, script))
                                 all.text += each + '\0';
                               return all;
                             }).text);
  std::vector<std::string> names;
  for (std::string each; std::getline(listing, each, '\0');) names.push_back(each);
  return names;
}

bool Take::interrupted_in_word(std::int64_t count) {
  // A step that ends by itself is halted cleanly, so it is given a moment to.
  constexpr double moment = 0.015;
  if (role_ == Role::Replay) {
    const auto broken = journal->broken_words.find(at_.steps);
    return broken != journal->broken_words.end() && count >= broken->second;
  }
  if (signals_received() == signals_heeded_) return false;
  if (!since_signal_) since_signal_.emplace();
  if (!world_.interrupted() || since_signal_->seconds() < moment) return false;
  journal->broken_words.emplace(at_.steps, count);
  return true;
}

bool Take::interrupted() {
  if (role_ == Role::Live && world_.interrupted()) journal->interrupts.push_back(at_.polls);
  return std::ranges::binary_search(journal->interrupts, at_.polls++);
}

}  // namespace appl::cli
