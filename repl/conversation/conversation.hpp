#pragma once

#include "conversation/journal_file.hpp"
#include "conversation/line_editor.hpp"
#include "conversation/session.hpp"
#include "conversation/statements.hpp"
#include "terminal.hpp"

namespace appl::cli {

/// `appl` with no script. Statements that come together run one after another, as a script's do.
/// One that is typed while the clock runs goes in between two frames: it halts what is running, and
/// a CONTINUE follows it.
class Conversation : private TerminalHost {
public:
  explicit Conversation(const Request& request);

  // conversation.cpp: what runs when.
  /// Returns the exit status.
  int run();
  [[nodiscard]] std::int64_t frames_made() const { return session_.take().engine.frames_made(); }
  [[nodiscard]] double script_seconds() const { return player_.script_seconds; }
  [[nodiscard]] std::vector<InputEvent> input() const { return session_.take().journal->input(); }

private:
  /// How to go on with a command that was halted for another.
  struct Resumption {
    std::optional<std::int64_t> last_frame;  ///< If it was a plain GO or CONTINUE.
  };
  struct Speech {
    std::deque<Statement> statements;
    std::optional<Resumption> resumption{};
  };

  int leave_at_signal();
  void listen();
  bool read_pipe();
  void hear(std::string text);
  void hear_interrupt();
  void break_in();
  void speak_next();
  void resume(Resumption resumption);
  void say_statement(const Script& text);
  void say_definition(Script text);
  void advance();
  void report_end();
  void put_off(std::size_t count);
  void prompt();
  bool interrupted() override;
  bool gives_up();
  void complain(const std::string& message);
  void hint(const std::string& message) const;

  // own_words.cpp: what can be said only at the prompt.
  struct OwnWord {
    std::string_view word;
    void (Conversation::*carry_out)(std::string_view rest);
    bool only_looks = false;
  };
  static std::span<const OwnWord> own_words();
  [[nodiscard]] const OwnWord* own_word_in(std::string_view statement) const;
  void carry_out(const OwnWord& word, std::string_view statement);
  void help(std::string_view rest);
  void list(std::string_view rest);
  void agenda(std::string_view rest);
  void names(std::string_view rest);
  void edit(std::string_view rest);
  void undo(std::string_view rest);
  void transcript(std::string_view rest);
  void window(std::string_view rest);
  void halt(std::string_view rest);
  void quit(std::string_view rest);
  [[nodiscard]] std::vector<std::string> editable_sources(const std::string& word) const;
  void say_next(const std::string& text);

  // recovery.cpp: the journal on disk.
  void offer_to_resume() const;
  void keep_journal();
  void resume_conversation(std::string_view rest);

  const bool interactive_;
  const bool ends_with_window_;
  Doorbell doorbell_;
  Player player_;
  Session session_;
  std::optional<LineEditor> editor_;
  std::unique_ptr<JournalFile> journal_file_;  ///< Null if the conversation is not kept.
  std::set<std::filesystem::path> journals_seen_;
  Stopwatch since_kept_;
  std::size_t said_kept_ = 0;
  bool told_of_disk_ = false;

  std::deque<Speech> typed_;     ///< Not begun yet.
  std::vector<Speech> spoken_;   ///< Under way. Each has broken into the one before.
  std::vector<Speech> put_off_;  ///< By a halt, until CONTINUE.
  std::string piped_;
  int line_ = 1;
  std::optional<Stopwatch> halt_wanted_;
  Stopwatch since_said_;
  Stopwatch since_attended_;
  bool vocabulary_changed_ = true;
  bool told_of_clock_ = false;
  bool told_of_pen_ = false;
  bool advancing_ = false;
  bool had_mistake_ = false;
  bool quitting_ = false;

  std::string last_word_;     ///< Defined, listed or edited.
  std::string last_mistake_;  ///< The last statement, if it was refused.
};

}  // namespace appl::cli
