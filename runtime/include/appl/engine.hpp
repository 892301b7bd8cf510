#pragma once

#include <appl/frame.hpp>
#include <appl/host.hpp>
#include <appl/input.hpp>
#include <map>
#include <optional>

namespace appl {

constexpr int max_canvas_side = 16384;  ///< Twice 8K; a square of it is a gibibyte of pixels.
constexpr double min_frame_rate = 0.01;
constexpr double max_frame_rate = 1000;

struct Options {
  /// These win over the script's CANVAS, FRAMERATE, SEED and PARAMETER.
  std::optional<CanvasSize> size{};
  std::optional<double> rate{};
  std::optional<std::uint64_t> seed{};
  std::map<std::string, std::string> parameters{};

  std::vector<InputEvent> input{};
  bool live_input = false;  ///< More may come by `feed`, so waiting for it is no error.

  std::size_t memory_limit = std::size_t{2} << 30;
  bool collect_always =
      false;  ///< Collects garbage at every chance, to find faults in APPL itself.
};

/// Runs scripts, and makes their frames. Engines share nothing, and never block.
class Engine {
public:
  enum class Status : std::uint8_t { FrameReady, NeedsInput, OutOfFuel, Done, Error };

  /// The host must outlive the engine.
  Engine(Host& host, Options options);
  ~Engine();
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  /// Checks and compiles the script, and runs none of it. False if it has mistakes.
  bool load(Script script);

  /// Runs until the next frame, for at most about `fuel` calls and loop passes.
  Status step(std::int64_t fuel);

  /// The frame that `step` has just made; after Done, the screen as a still. Null on an error.
  std::shared_ptr<const Frame> frame();

  /// Stamps the event with its tick, and returns it as a record should keep it.
  InputEvent feed(InputEvent event);

  /// Ends the script with an error that names the strand which keeps the film going.
  void give_up(std::string why, std::string help);

  /// The errors and warnings since the last call, ready to print.
  std::string take_messages();

  [[nodiscard]] std::int64_t frames_made() const;
  /// Whether the script has read a device in some frame.
  [[nodiscard]] bool uses_input() const;
  [[nodiscard]] double frame_rate() const;
  /// How long a window shows each frame: 1/rate, unless SETCLOCKRATE says otherwise.
  [[nodiscard]] double seconds_per_frame() const;
  /// The names that PARAMETER declares.
  [[nodiscard]] std::vector<std::string> parameters() const;

  /// Whether the script has asked KEY about this one.
  [[nodiscard]] bool reads_key(const std::string& name) const;

private:
  friend class Console;
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace appl
