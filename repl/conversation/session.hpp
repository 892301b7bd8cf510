#pragma once

#include "conversation/transcript.hpp"
#include "window/player.hpp"

namespace appl::cli {

/// Where a line that did more than look began, for UNDO.
struct Turn {
  Journal::Mark mark;
  std::size_t said = 0;
};

/// All that it takes to have a session again.
struct Minutes {
  Journal journal{};
  std::vector<Said> said{};
  std::vector<Turn> turns{};
  std::int64_t frames = 0;
};

/// What has been said so far, and the world that it has made.
class Session {
public:
  Session(const Options& options, Host& world, Player& player);

  [[nodiscard]] Take& take() const { return player_.take(); }
  [[nodiscard]] const Console& console() const { return take().console; }
  [[nodiscard]] bool is_free() const { return console().is_free(); }
  [[nodiscard]] const std::vector<Said>& said() const { return said_; }

  /// What is said from now on is taken back together.
  void begin_turn() { turn_begun_ = false; }
  /// False if it has mistakes, which are then in the engine's messages.
  bool say(const Script& text, bool resumes = false);
  void stop(Journal::Stop how);
  /// To be told what the take comes to each time that it runs.
  void note(Engine::Status status);

  /// Takes back the last turn that did more than look, and gives its first statement. Throws
  /// Failure.
  std::string undo(const std::function<bool()>& give_up);

  /// Takes up a conversation that was kept, in place of this one. Whatever was running is halted.
  /// False, with nothing changed, if it does not go as it did. Throws Failure if told to give up.
  bool recover(Minutes minutes, const std::function<bool()>& give_up);
  [[nodiscard]] const std::vector<Turn>& turns() const { return turns_; }

private:
  std::unique_ptr<Take> replayed(Journal journal, const std::function<bool()>& give_up,
                                 const char* word) const;
  void adopt(std::unique_ptr<Take> take);

  Player& player_;
  std::vector<Said> said_;
  std::vector<Turn> turns_;
  bool turn_begun_ = false;
  std::int64_t frames_before_ = 0;
  std::int64_t questions_before_ = 0;
};

}  // namespace appl::cli
