#pragma once

#include "replay/take.hpp"

namespace appl::cli {

/// A statement that the console took, and what came of it.
struct Said {
  enum class Ending : std::uint8_t { Finished, Halted, Interrupted, Failed };

  std::string text;
  Console::Entry entry;
  bool resumes = false;  ///< It is the CONTINUE after a command that was typed while the clock ran.
  std::int64_t tick = 1;
  std::size_t first_act = 0;  ///< In the journal. Its gestures are those from there to the next's.
  std::size_t first_read = 0;
  bool had_strands = false;
  std::int64_t frames = 0;
  Ending ending = Ending::Finished;
  bool asked_devices = false;
  std::vector<Console::Answer> answers{};
};

struct Transcript {
  std::string text;
  bool same_film = true;
  std::string mistake{};     ///< What stops it, if anything does.
  bool ends_unseen = false;  ///< The screen has changed since the last frame.
  std::map<std::string, std::string>
      data{};  ///< The files that it RESTOREs, by their names beside it.
};

/// The tidiest script that we can find whose film is the conversation's, to be kept as `path`.
/// Each is tried by running it. `give_up` is asked meanwhile; it throws Failure if told to.
Transcript transcribe(Take& take, const std::vector<Said>& said, const std::string& path,
                      const std::function<bool()>& give_up);

}  // namespace appl::cli
