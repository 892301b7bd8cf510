#pragma once

#include <appl/engine.hpp>

namespace appl {

/// A conversation with an engine: commands given one at a time, and questions about its state.
///
/// Once a command has been entered, `step` gives Done whenever the console is free for the next.
/// After Error the clock is halted and nothing is lost; go on stepping until Done.
class Console {
public:
  explicit Console(Engine& engine) : state_(*engine.state_) {}

  /// As UTF-8 with plain line ends, however an editor saved it. What is not text is left as it
  /// is, for `enter` to refuse with its place.
  static std::string decoded(std::string_view bytes);
  /// The statements on the first lines of a text, up to a line end at which none is open. Together
  /// they are all of those lines. Nothing if more text is needed.
  static std::optional<std::vector<std::string_view>> first_statements(std::string_view text);

  struct Entry {
    bool is_expression = false;
    std::vector<int> definitions{};  ///< For `is_replaced`.
    std::string word{};              ///< The last that it defines.
  };
  /// Checks a text, and gives it to the console, which must be free. If it has mistakes they are in
  /// the engine's messages, and nothing has changed.
  std::optional<Entry> enter(Script text);
  [[nodiscard]] bool is_free() const;

  /// After FrameReady: halts before the next frame.
  void halt();
  /// Halts in the middle of a frame. The strand that was running is held until GO or CONTINUE.
  void interrupt();
  /// If the console is in a plain GO or CONTINUE, the last frame that it may make.
  [[nodiscard]] std::optional<std::int64_t> clock_runs_until() const;
  /// Whether a halt has left a direct command unfinished.
  [[nodiscard]] bool has_halted_command() const;

  /// Whether the last error left a strand for CONTINUE to take up.
  [[nodiscard]] bool error_holds_strand() const;

  /// As Engine::feed, for what was done while the console was free. It counts at once.
  InputEvent feed_now(InputEvent event);
  [[nodiscard]] std::int64_t tick() const;
  /// Goes up whenever a program asks about a device, other than by `...` in a direct command.
  [[nodiscard]] std::int64_t device_questions() const;
  /// While a `...` waits, the bounds of the pictures that would do.
  [[nodiscard]] std::optional<std::vector<Box>> targets() const;
  struct Answer {
    std::size_t begin = 0;  ///< Of a `...` in the text last entered, in bytes.
    std::size_t end = 0;
    std::string text{};  ///< What could be written in its place; empty if nothing names it.
  };
  std::vector<Answer> take_answers();

  struct Name {
    std::string name;
    std::string value;
  };
  /// The globals that have a value, in alphabetical order.
  [[nodiscard]] std::vector<Name> names() const;
  /// Those that have been mentioned and have none.
  [[nodiscard]] std::vector<std::string> empty_names() const;
  /// An expression that gives the picture with this number, or else its type in angle brackets.
  [[nodiscard]] std::string name_of(std::uint64_t picture) const;

  struct Strand {
    std::string name;
    std::string state;
    std::string place;  ///< FILE:LINE
    std::string line;
    bool held = false;
    std::vector<Name> locals{};  ///< If it is held.
  };
  [[nodiscard]] bool has_strands() const;
  /// In the order that `kTH on AGENDA` counts them.
  [[nodiscard]] std::vector<Strand> agenda() const;

  struct Spelling {
    std::string text;
    bool starts_statement = false;
    bool follows = true;  ///< It can stand later in a statement, as a command cannot.
  };
  /// Every word and name that can be written.
  [[nodiscard]] std::vector<Spelling> spellings() const;

  struct Source {
    std::string text;  ///< With the comment above it.
    std::string file;
    bool native = false;  ///< `text` is only its header.
    bool own = false;     ///< It is not the library's.
  };
  /// The definitions of a word that are in effect, oldest first.
  [[nodiscard]] std::vector<Source> sources(const std::string& word) const;
  [[nodiscard]] bool is_replaced(int definition) const;
  /// What is known about a word or topic, or else the words whose help mentions it. May be empty.
  [[nodiscard]] std::string help(const std::string& query) const;

private:
  detail::EngineState& state_;
};

}  // namespace appl
