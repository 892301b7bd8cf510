#pragma once

#include <appl/console.hpp>
#include <appl/engine.hpp>
#include <appl/standard_host.hpp>
#include <sstream>
#include <utility>

namespace appl::test {

class RecordingHost : public StandardHost {
public:
  RecordingHost() : StandardHost(Grants::everything()) {}
  void print(std::string_view text) override {
    std::istringstream stream(std::string(text) + "\n");
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
  }
  void warn(const std::string& message) override { warnings += "appl: warning: " + message + "\n"; }
  std::vector<std::string> lines;
  std::string warnings;
};

struct Outcome {
  bool succeeded = false;
  std::vector<std::string> lines;
  std::string messages;
  std::vector<std::shared_ptr<const Frame>> frames;
};

/// Runs a script to its end. A still counts as one frame.
inline Outcome perform(const Script& script, const Options& options = {},
                       bool keep_frames = false) {
  RecordingHost host;
  Engine engine(host, options);
  Outcome outcome;
  Engine::Status status =
      engine.prepare(script) ? Engine::Status::OutOfFuel : Engine::Status::Error;
  while (status == Engine::Status::OutOfFuel || status == Engine::Status::FrameReady) {
    // Little fuel, so that scripts are put aside and taken up again in all sorts of places.
    status = engine.step(97);
    const bool still = status == Engine::Status::Done && engine.frames_made() == 0;
    if (keep_frames && (status == Engine::Status::FrameReady || still))
      outcome.frames.push_back(engine.frame());
  }
  outcome.succeeded = status == Engine::Status::Done;
  outcome.lines = host.lines;
  outcome.messages = host.warnings + engine.take_messages();
  return outcome;
}

inline Outcome perform(const std::string& text, const Options& options = {}) {
  return perform({"test.appl", text}, options, true);
}

/// A conversation, whose saved data stays in memory.
struct Talk : RecordingHost {
  explicit Talk(const Options& options = {}) : engine(*this, options) {}

  std::string read_data(const std::string& name, const std::string& /*script*/) override {
    return files[name];
  }
  void write_data(const std::string& name, const std::string& /*script*/,
                  std::string_view content) override {
    files[name] = content;
  }

  /// What it prints, and then its messages.
  std::string say(const std::string& text) {
    console.enter({"talk", text});
    while (!console.is_free()) engine.step(97);
    std::string answer;
    for (const std::string& line : std::exchange(lines, {})) answer += line + "\n";
    return answer + engine.take_messages();
  }

  std::map<std::string, std::string> files;
  Engine engine;
  Console console{engine};
};

}  // namespace appl::test
