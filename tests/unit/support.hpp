#pragma once

#include <appl/engine.hpp>
#include <appl/standard_host.hpp>
#include <sstream>

namespace appl::test {

class RecordingHost : public StandardHost {
public:
  void print(std::string_view text) override {
    std::istringstream stream(std::string(text) + "\n");
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
  }
  std::vector<std::string> lines;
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
  Engine::Status status = engine.load(script) ? Engine::Status::OutOfFuel : Engine::Status::Error;
  while (status == Engine::Status::OutOfFuel || status == Engine::Status::FrameReady) {
    // Little fuel, so that scripts are put aside and taken up again in all sorts of places.
    status = engine.step(97);
    const bool still = status == Engine::Status::Done && engine.frames_made() == 0;
    if (keep_frames && (status == Engine::Status::FrameReady || still))
      outcome.frames.push_back(engine.frame());
  }
  outcome.succeeded = status == Engine::Status::Done;
  outcome.lines = host.lines;
  outcome.messages = engine.take_messages();
  return outcome;
}

inline Outcome perform(const std::string& text, const Options& options = {}) {
  return perform({"test.appl", text}, options, true);
}

}  // namespace appl::test
