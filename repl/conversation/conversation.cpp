#include "conversation/conversation.hpp"

#include <fmt/format.h>
#include <poll.h>

#include <algorithm>
#include <csignal>

#include "request.hpp"

namespace appl::cli {
namespace {

using Status = Engine::Status;
using Ending = Said::Ending;

/// After Ctrl-C, how long a frame may take to finish before it is broken into.
constexpr double grace_seconds = 0.04;
/// A command that ends this soon gets no prompt of its own while it runs.
constexpr double instant_seconds = 0.12;

bool is_interactive() { return isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0; }

bool has_window(const Request& request) {
  return is_interactive() && !request.headless && Window::may_open();
}

Options options_for(const Request& request) {
  Options options = engine_options(request);
  options.live_input = has_window(request) && request.input_file.empty();
  return options;
}

bool is_continue(const Statement& statement) {
  return first_word(code_of(statement.text.text)).first == "CONTINUE";
}

}  // namespace

Conversation::Conversation(const Request& request)
    : TerminalHost(Grants::everything()),
      interactive_(is_interactive()),
      ends_with_window_(request.genesys),
      player_({.title = request.genesys ? "GENESYS - APPL" : "APPL",
               .draw = request.output.draw,
               .windowed = has_window(request),
               .paced_unseen = interactive_ && !request.headless,
               .bare = request.genesys},
              doorbell_),
      session_(options_for(request), *this, player_) {
  if (!interactive_) return;
  const char* terminal = std::getenv("TERM");
  if (!std::getenv("NO_COLOR") && messages_reach_terminal() && terminal &&
      std::string_view(terminal) != "dumb")
    use_colour();
  answer("APPL " APPL_VERSION ". Type HELP to begin, and Ctrl-D to leave.\n");
  if (!request.headless && !has_window(request))
    hint("there is no display, so no window will open");
  // GENESYS has its own autosave.
  if (!request.genesys) journal_file_ = std::make_unique<JournalFile>();
  if (journal_file_) offer_to_resume();
  editor_.emplace(doorbell_);
  if (request.statements) hear(*request.statements);
}

int Conversation::run() {
  while (!quitting_ && !(ends_with_window_ && player_.was_closed())) {
    listen();
    if (stop_signal() != 0 && (!interactive_ || stop_signal() != SIGINT)) return leave_at_signal();
    session_.is_free() ? speak_next() : break_in();
    keep_journal();
    advance();
    keep_journal();
    if (quitting_ || (session_.is_free() && !(spoken_.empty() && typed_.empty()))) {
      gives_up();  // Keeps the window alive through a long paste.
    } else if (interactive_) {
      prompt();
      const bool prompt_is_due = !session_.is_free() && since_said_.seconds() < instant_seconds;
      player_.rest(halt_wanted_ ? 0 : prompt_is_due ? instant_seconds : for_ever);
    }
  }
  return had_mistake_ && !interactive_ ? exit_mistake : 0;
}

int Conversation::leave_at_signal() {
  keep_journal();
  if (!session_.is_free() && session_.take().status() != Status::Error) {
    session_.take().engine.give_up("interrupted", "");
    say(session_.take().engine.take_messages());
  }
  return exit_mistake;
}

void Conversation::listen() {
  if (!interactive_) {
    if (session_.is_free() && spoken_.empty() && typed_.empty() && !read_pipe()) hear("QUIT\n");
    return;
  }
  hear_interrupt();
  while (std::optional<std::string> text = editor_->take()) hear(std::move(*text));
}

/// False at its end. It waits a moment for more, since the next line may go on with the last.
bool Conversation::read_pipe() {
  constexpr std::size_t enough = 1 << 20;
  constexpr int moment_milliseconds = 10;
  std::fflush(stdout);
  bool open = true;
  pollfd input{STDIN_FILENO, POLLIN, 0};
  const std::size_t before = piped_.size();
  for (int patience = 200; open && piped_.size() - before < enough && poll(&input, 1, patience) > 0;
       patience = moment_milliseconds) {
    std::array<char, 65536> buffer{};
    const ssize_t count = read(STDIN_FILENO, buffer.data(), buffer.size());
    piped_.append(buffer.data(), std::max<ssize_t>(count, 0));
    open = count > 0;
  }
  const bool whole =
      !open || piped_.size() > 32 * enough;  // The compiler says what is wrong with such a text.
  const std::size_t length =
      whole ? piped_.size()
            : finished_length(std::string_view(piped_).substr(0, piped_.rfind('\n') + 1));
  if (length > 0) hear(piped_.substr(0, length));
  piped_.erase(0, length);
  return open || length > 0;
}

void Conversation::hear(std::string text) {
  text = Console::decoded(text);
  typed_.push_back({split_statements({interactive_ ? "<console>" : "<stdin>", text, "", line_})});
  line_ += static_cast<int>(std::ranges::count(text, '\n'));
  since_said_ = {};
}

void Conversation::hear_interrupt() {
  if (!take_interrupt()) return;
  editor_->cancel();
  typed_.clear();
  put_off_.clear();
  put_off(spoken_.size());
  if ((!session_.is_free() || advancing_) && !halt_wanted_) halt_wanted_.emplace();
}

/// What was typed, or Ctrl-C, while a command runs.
void Conversation::break_in() {
  while (!typed_.empty() && typed_.front().statements.empty()) typed_.pop_front();
  const Status status = session_.take().status();
  const OwnWord* word =
      typed_.empty() ? nullptr : own_word_in(typed_.front().statements.front().text.text);
  if (word && word->only_looks) {
    carry_out(*word, typed_.front().statements.front().text.text);
    typed_.front().statements.pop_front();
    return doorbell_.ring();
  }
  if (word && word->word != "EDIT" && word->word != "TRANSCRIPT" && !halt_wanted_)
    halt_wanted_.emplace();

  if (!interactive_ && status == Status::FrameReady &&
      session_.said().back().frames >= many_frames) {
    session_.stop(Journal::Stop::Endless);
    had_mistake_ = true;
  } else if (status == Status::FrameReady && (halt_wanted_ || !typed_.empty())) {
    if (!spoken_.empty()) spoken_.back().resumption = {session_.console().clock_runs_until()};
    session_.stop(Journal::Stop::Halt);
  } else if (halt_wanted_ && session_.said().back().ending == Ending::Finished &&
             (status == Status::NeedsInput || halt_wanted_->seconds() > grace_seconds)) {
    session_.stop(Journal::Stop::Interrupt);
  }
}

void Conversation::speak_next() {
  const bool broken_into = !spoken_.empty() && spoken_.back().resumption;
  if ((spoken_.empty() || broken_into) && !typed_.empty()) {
    spoken_.push_back(std::move(typed_.front()));
    typed_.pop_front();
  }
  if (spoken_.empty()) return;
  Speech& speech = spoken_.back();
  if (speech.resumption) return resume(*std::exchange(speech.resumption, std::nullopt));
  if (speech.statements.empty()) return spoken_.pop_back();

  const Statement statement = std::move(speech.statements.front());
  speech.statements.pop_front();
  if (statement.starts_line) session_.begin_turn();
  if (is_continue(statement)) {
    spoken_.insert(spoken_.end() - 1, put_off_.begin(), put_off_.end());
    put_off_.clear();
  }
  if (const OwnWord* word = own_word_in(statement.text.text))
    return carry_out(*word, statement.text.text);
  is_definition(statement.text.text) ? say_definition(statement.text)
                                     : say_statement(statement.text);
}

void Conversation::resume(Resumption resumption) {
  const std::optional<std::int64_t> last = resumption.last_frame;
  const std::int64_t left = last ? *last - session_.take().engine.frames_made() : 0;
  if (last ? left <= 0 : !session_.console().has_halted_command()) return;
  const bool bounded = last && *last != std::numeric_limits<std::int64_t>::max();
  session_.say(
      {"<console>", bounded ? fmt::format("CONTINUE for {}", left) : "CONTINUE", "", line_}, true);
}

void Conversation::say_statement(const Script& text) {
  const bool accepted = session_.say(text);
  const std::string messages = session_.take().engine.take_messages();
  accepted ? say(messages) : complain(messages);
  last_mistake_ = accepted ? "" : text.text;
}

void Conversation::say_definition(Script text) {
  std::deque<Statement>& later = spoken_.back().statements;
  bool accepted = session_.say(text);
  std::string messages = session_.take().engine.take_messages();
  if (const auto [whole, places] = accepted ? std::pair(text, std::vector<std::size_t>{})
                                            : with_needed_definitions(text, later);
      !places.empty()) {
    accepted = session_.say(whole);
    const std::string of_whole = session_.take().engine.take_messages();
    if (accepted) messages = of_whole;
    for (auto place = places.rbegin(); accepted && place != places.rend(); ++place)
      later.erase(later.begin() + static_cast<std::ptrdiff_t>(*place));
  }
  last_mistake_ = accepted ? "" : text.text;
  if (!accepted) {
    complain(messages);
    return hint("that definition was not taken; EDIT opens it to be mended");
  }
  // A name that has no value yet may get one further down.
  if (later.empty()) say(messages);
  last_word_ = session_.said().back().entry.word;
  const std::vector<Console::Strand> strands = session_.console().agenda();
  if (std::ranges::count(strands, last_word_, &Console::Strand::name) > 0 &&
      std::ranges::none_of(strands, &Console::Strand::held))
    hint(fmt::format("a {0} that has begun keeps its old text; DEACTIVATE ALL {0} ends those",
                     last_word_));
}

void Conversation::advance() {
  std::optional<Status> status;
  advancing_ = true;
  try {
    status = player_.advance();
  } catch (const NoDisplay& failure) {
    complain(fmt::format("appl: error: {}\n", failure.what()));
    status = session_.take().status();
  }
  advancing_ = false;
  if (status && !session_.said().empty()) session_.note(*status);
  const std::string messages = session_.take().engine.take_messages();
  status == Status::Error ? complain(messages) : say(messages);
  if (status == Status::Done && !session_.said().empty()) report_end();
}

void Conversation::report_end() {
  vocabulary_changed_ = true;
  const bool wanted = std::exchange(halt_wanted_, std::nullopt).has_value();
  if (!interactive_) return;
  const Said& last = session_.said().back();
  const std::int64_t frame = session_.take().engine.frames_made();
  if (last.ending == Ending::Failed && session_.console().error_holds_strand()) {
    const bool answered =
        !spoken_.empty() && std::ranges::any_of(spoken_.back().statements, is_continue);
    put_off(spoken_.size() - (answered ? 1 : 0));
    hint(fmt::format("halted after frame {}; AGENDA shows where. Mend it, and CONTINUE", frame));
  } else if (wanted && last.ending != Ending::Finished && typed_.empty()) {
    const bool gave_up = last.ending == Ending::Interrupted && session_.console().agenda().empty();
    hint(gave_up ? "given up" : fmt::format("halted after frame {}; CONTINUE goes on", frame));
  } else if (const auto word = first_word(code_of(last.text)).first;
             (word == "GO" || word == "CONTINUE") && last.frames == 0 &&
             last.ending == Ending::Finished && !last.had_strands) {
    hint("nothing is on the agenda; PAUSE makes frames all the same");
  } else if (spoken_.size() == 1 && spoken_[0].statements.empty() && frame == 0 &&
             !told_of_clock_ &&
             std::ranges::count(session_.console().agenda(), "ready", &Console::Strand::state) >
                 0) {
    told_of_clock_ = true;
    hint("that is on the agenda; GO or PAUSE runs the clock");
  }
}

/// The oldest speeches wait for CONTINUE, and no longer go on by themselves.
void Conversation::put_off(std::size_t count) {
  const auto end = spoken_.begin() + static_cast<std::ptrdiff_t>(count);
  for (Speech& speech : std::span(spoken_.begin(), end)) {
    if (!speech.statements.empty()) put_off_.push_back({std::move(speech.statements)});
  }
  spoken_.erase(spoken_.begin(), end);
}

void Conversation::prompt() {
  if (std::exchange(vocabulary_changed_, false)) {
    std::vector<Console::Spelling> spellings = session_.console().spellings();
    for (const OwnWord& own : own_words())
      spellings.push_back({std::string(own.word), true, false});
    editor_->know(std::move(spellings));
  }
  if (session_.is_free()) {
    editor_->ask("appl> ");
  } else if (since_said_.seconds() >= instant_seconds) {
    const bool needs_pen = session_.take().status() == Status::NeedsInput;
    if (needs_pen && !std::exchange(told_of_pen_, true))
      hint("click in the window, or give up with Ctrl-C");
    editor_->ask(needs_pen ? " pen> " : " run> ");
  }
}

/// The engine is in code that cannot be put aside, so nothing here may touch it.
bool Conversation::interrupted() {
  if (!interactive_) return stop_signal() != 0;
  hear_interrupt();
  return gives_up() || (halt_wanted_ && halt_wanted_->seconds() > grace_seconds);
}

/// For long work of our own.
bool Conversation::gives_up() {
  constexpr double interval = 0.02;
  if (since_attended_.seconds() > interval) {
    since_attended_ = {};
    player_.attend(0);
  }
  return stop_signal() != 0;
}

void Conversation::complain(const std::string& message) {
  say(message);
  had_mistake_ = true;
}

void Conversation::hint(const std::string& message) const {
  if (interactive_) say("(" + message + ")\n");
}

}  // namespace appl::cli
