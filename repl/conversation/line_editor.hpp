#pragma once

#include <appl/console.hpp>
#include <deque>

#include "conversation/keyboard.hpp"
#include "conversation/terminal_modes.hpp"
#include "doorbell.hpp"
#include "pipe.hpp"

struct editline;
struct history;

namespace appl::cli {

/// The prompt: libedit, on a thread of its own, which holds the terminal's mutex except while it
/// waits. Output erases the line that is being typed, and it is drawn again afterwards.
class LineEditor {
public:
  explicit LineEditor(Doorbell& doorbell);
  ~LineEditor();
  LineEditor(const LineEditor&) = delete;
  LineEditor& operator=(const LineEditor&) = delete;

  /// Whole statements that came together. Ctrl-D comes as QUIT. No more come until `ask`.
  std::optional<std::string> take();
  /// Shows a prompt, or changes the one that is shown.
  void ask(const std::string& prompt);
  void know(std::vector<Console::Spelling> spellings);
  /// For Ctrl-C: drops what is half typed.
  void cancel();
  /// While it is lent, the terminal is as the shell left it, and is not read.
  void lend_terminal(bool lent);

private:
  static LineEditor& of(editline* line);
  void set_up_libedit();
  void converse();
  [[nodiscard]] bool is_open() const;
  void accept(std::string line);
  bool read_key(wchar_t& character);
  void wait(bool for_keys);
  void erase();
  void set_modes(bool raw);
  unsigned char tab();

  Doorbell& doorbell_;
  SavedTerminalModes shell_modes_;
  editline* line_ = nullptr;
  struct history* history_ = nullptr;
  Keyboard keyboard_;
  Pipe wake_;
  std::unique_lock<std::mutex> lock_;

  std::vector<Console::Spelling> spellings_;
  std::string prompt_;
  std::string shown_prompt_;
  std::string unfinished_;    ///< Lines that have not been handed over.
  std::size_t finished_ = 0;  ///< The bytes of those that are whole statements, within a paste.
  std::string last_line_;
  std::deque<std::string> typed_;
  bool asking_ = false;
  bool editing_ = false;
  bool erased_ = false;
  bool pasting_ = false;
  bool cancelled_ = false;
  bool lent_ = false;
  bool gone_ = false;
  std::thread thread_;
};

}  // namespace appl::cli
