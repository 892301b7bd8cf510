#include "conversation/line_editor.hpp"

#include <fmt/format.h>
#include <histedit.h>
#include <poll.h>
#include <sys/ioctl.h>

#include <clocale>
#include <cwchar>
#include <utility>

#include "conversation/completion.hpp"
#include "conversation/history.hpp"
#include "conversation/statements.hpp"
#include "terminal.hpp"

namespace appl::cli {
namespace {

constexpr const char* continuation_prompt = "  ... ";

void put(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

std::size_t columns() {
  winsize size{};
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

bool is_dumb() {
  const char* name = std::getenv("TERM");
  return !name || std::string_view(name) == "dumb";
}

/// Scripts are UTF-8, whatever the locale says. It is set for the thread and not for the process,
/// since in a locale that Xlib does not know a window loses its title.
void use_utf8() {
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  uselocale(utf8);
}

std::string in_columns(const std::vector<std::string>& words) {
  std::size_t width = 0;
  for (const std::string& word : words) width = std::max(width, word.size() + 2);
  const std::size_t across = std::max<std::size_t>(columns() / width, 1);
  std::string text;
  for (std::size_t at = 0; at < words.size(); ++at)
    text += (at + 1) % across == 0 || at + 1 == words.size()
                ? words[at] + "\n"
                : fmt::format("{:{}}", words[at], width);
  return text;
}

}  // namespace

LineEditor::LineEditor(Doorbell& doorbell) : doorbell_(doorbell), shell_modes_(!is_dumb()) {
  use_utf8();
  set_up_libedit();
  set_modes(true);
  before_output([this] { erase(); });
  thread_ = std::thread([this] { converse(); });
}

LineEditor::~LineEditor() {
  {
    const std::lock_guard lock(terminal_mutex());
    erase();
    gone_ = true;
  }
  wake_.poke();
  thread_.join();
  before_output({});
  set_modes(false);
  el_end(line_);
  history_end(history_);
}

LineEditor& LineEditor::of(EditLine* line) {
  void* editor = nullptr;
  el_get(line, EL_CLIENTDATA, &editor);
  return *static_cast<LineEditor*>(editor);
}

void LineEditor::set_up_libedit() {
  line_ = el_init("appl", stdin, stdout, stderr);
  history_ = history_init();
  if (!line_ || !history_) throw Failure("cannot start the line editor");
  HistEvent event;
  ::history(history_, &event, H_SETSIZE, history_lines);
  for (const std::string& line : load_history())
    ::history(history_, &event, H_ENTER, (last_line_ = line).c_str());
  el_set(line_, EL_HIST, ::history, history_);
  el_set(line_, EL_CLIENTDATA, this);
  el_set(line_, EL_EDITOR, "emacs");
  el_set(
      line_, EL_PROMPT, +[](EditLine* line) { return of(line).shown_prompt_.data(); });
  el_wset(
      line_, EL_GETCFN,
      +[](EditLine* line, wchar_t* character) { return of(line).read_key(*character) ? 1 : 0; });
  el_set(
      line_, EL_ADDFN, "complete", "Complete a word",
      +[](EditLine* line, int /*key*/) { return of(line).tab(); });
  for (const auto& [key, action] : {std::pair("^I", "complete"),
                                    {"^R", "em-inc-search-prev"},
                                    {"^W", "ed-delete-prev-word"},
                                    {"\\e[3~", "ed-delete-next-char"},
                                    {"\\e[1;5C", "em-next-word"},
                                    {"\\e[1;5D", "ed-prev-word"}})
    el_set(line_, EL_BIND, key, action, nullptr);
  el_source(line_, nullptr);
}

void LineEditor::set_modes(bool raw) {
  el_set(line_, EL_PREP_TERM, raw ? 1 : 0);
  if (!is_dumb())
    put(raw ? "\033[?2004h" : "\033[?2004l");  // Has the terminal mark what is pasted.
}

std::optional<std::string> LineEditor::take() {
  const std::lock_guard lock(terminal_mutex());
  if (typed_.empty()) return std::nullopt;
  std::string text = std::move(typed_.front());
  typed_.pop_front();
  return text;
}

void LineEditor::ask(const std::string& prompt) {
  const std::lock_guard lock(terminal_mutex());
  if (!typed_.empty() || (asking_ && prompt == prompt_)) return;
  if (!is_open()) erase();
  prompt_ = prompt;
  asking_ = true;
  wake_.poke();
}

void LineEditor::know(std::vector<Console::Spelling> spellings) {
  const std::lock_guard lock(terminal_mutex());
  spellings_ = std::move(spellings);
}

void LineEditor::cancel() {
  const std::lock_guard lock(terminal_mutex());
  keyboard_.clear();
  unfinished_.clear();
  finished_ = 0;
  cancelled_ = editing_;
  wake_.poke();
}

void LineEditor::lend_terminal(bool lent) {
  const std::lock_guard lock(terminal_mutex());
  erase();
  set_modes(!lent);
  lent_ = lent;
  wake_.poke();
}

void LineEditor::erase() {
  if (!editing_ || std::exchange(erased_, true)) return;
  const LineInfoW* typed = el_wline(line_);
  const std::size_t width =
      shown_prompt_.size() + std::max(wcswidth(typed->buffer, typed->cursor - typed->buffer), 0);
  const std::size_t rows = width / columns();
  put(is_dumb() ? "\n" : rows > 0 ? fmt::format("\r\033[{}A\033[J", rows) : "\r\033[J");
  wake_.poke();
}

void LineEditor::converse() {
  use_utf8();
  lock_ = std::unique_lock(terminal_mutex());
  while (!gone_) {
    if (!asking_ || lent_) {
      wait(false);
      continue;
    }
    shown_prompt_ = !is_open() ? prompt_ : continuation_prompt;
    std::fflush(stdout);
    el_resize(line_);
    editing_ = true;
    int count = 0;
    const char* line = el_gets(line_, &count);
    el_set(line_, EL_PREP_TERM,
           1);  // So that keys typed before the next prompt are not echoed twice.
    editing_ = false;
    if (!line && !std::exchange(erased_, false)) put(cancelled_ ? "^C\n" : "\n");
    if (std::exchange(cancelled_, false)) continue;
    if (!line && is_open() && !gone_ && finished_ == 0) {
      put("(that was left unfinished, and is dropped; Ctrl-D again leaves)\n");
      unfinished_.clear();
      continue;
    }
    if (line) {
      accept(line);
    } else {
      typed_.push_back(unfinished_.substr(0, finished_length(unfinished_)) + "QUIT\n");
      asking_ = false;
      doorbell_.ring();
    }
  }
  lock_.unlock();
}

bool LineEditor::is_open() const {
  return !code_of(std::string_view(unfinished_).substr(finished_)).empty();
}

void LineEditor::accept(std::string line) {
  line.erase(line.find_last_not_of('\n') + 1);
  for (const std::string_view prompt : {"appl> ", " run> "}) {
    if (line.starts_with(prompt)) line.erase(0, prompt.size());  // It was copied from the manual.
  }
  if (!trimmed(line).empty() && std::exchange(last_line_, line) != line) {
    HistEvent event;
    ::history(history_, &event, H_ENTER, line.c_str());
    append_to_history(line);
  }
  unfinished_ += line + "\n";
  finished_ += finished_length(std::string_view(unfinished_).substr(finished_));
  if (keyboard_.has_more_lines()) return;
  finished_ = 0;
  const std::size_t length = finished_length(unfinished_);
  if (length == 0) return;
  typed_.push_back(unfinished_.substr(0, length));
  unfinished_.erase(0, length);
  asking_ = false;
  doorbell_.ring();
}

/// False if the line is given up.
bool LineEditor::read_key(wchar_t& character) {
  while (!gone_ && !cancelled_) {
    if (erased_ && !lent_) {
      erased_ = false;
      if (!is_open()) shown_prompt_ = prompt_;
      std::fflush(stdout);
      el_set(line_, EL_REFRESH);
    }
    if (const std::optional<Keyboard::Key> key = lent_ ? std::nullopt : keyboard_.take()) {
      character = key->character;
      pasting_ = key->pasted;
      return true;
    }
    wait(!lent_);
  }
  return false;
}

void LineEditor::wait(bool for_keys) {
  // Lest the line be drawn again after each of many lines of output.
  constexpr auto lull = std::chrono::milliseconds(4);
  std::array<pollfd, 2> waited{{{wake_.descriptor(), POLLIN, 0}, {STDIN_FILENO, POLLIN, 0}}};
  std::fflush(stdout);
  const bool may_be_erased = editing_;
  lock_.unlock();
  poll(waited.data(), for_keys ? 2 : 1, -1);
  if (may_be_erased && waited[1].revents == 0) std::this_thread::sleep_for(lull);
  lock_.lock();
  wake_.drain();
  if (waited[1].revents != 0 && !lent_ && poll(&waited[1], 1, 0) > 0 && !keyboard_.read())
    gone_ = true;
}

unsigned char LineEditor::tab() {
  const LineInfo* info = el_line(line_);
  const std::string before(info->buffer, info->cursor);
  if (trimmed(before).empty() || pasting_) {
    el_insertstr(line_, trimmed(before).empty() ? "  " : "\t");
    return CC_REFRESH;
  }
  const Completion completion = complete(before, spellings_);
  if (completion.choices.empty()) return CC_ERROR;
  const std::string typed = before.substr(before.size() - completion.typed);
  el_deletestr(line_, static_cast<int>(std::mbstowcs(nullptr, typed.c_str(), 0)));
  el_insertstr(line_, completion.text.c_str());
  if (completion.choices.size() == 1 || completion.text.size() > typed.size()) return CC_REFRESH;
  erase();
  put(in_columns(completion.choices));
  return CC_NORM;
}

}  // namespace appl::cli
