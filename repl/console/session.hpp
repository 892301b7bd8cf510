#pragma once

#include "console/transcript.hpp"
#include "window/player.hpp"

namespace appl::cli {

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

private:
  struct Turn {
    Journal::Mark mark;
    std::size_t said;
  };

  Player& player_;
  std::vector<Said> said_;
  std::vector<Turn> turns_;
  bool turn_begun_ = false;
  std::int64_t frames_before_ = 0;
  std::int64_t questions_before_ = 0;
};

}  // namespace appl::cli
