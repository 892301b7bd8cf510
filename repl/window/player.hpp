#pragma once

#include <future>

#include "commands/performance.hpp"
#include "window/window.hpp"

namespace appl::cli {

/// Plays a performance at its rate. The window opens when there is something to see or to wait
/// for; until then the clock runs at full speed.
class Player {
public:
  Player(Performance& performance, std::string title, DrawOptions options, bool live_input)
      : performance_(performance),
        title_(std::move(title)),
        options_(options),
        live_input_(live_input) {}

  /// Returns when the script has ended and any window is closed. False if the script failed.
  bool play();

  /// What the animator did.
  [[nodiscard]] const std::vector<InputEvent>& events() const { return events_; }

private:
  bool perform();
  bool present(bool awaiting_input);
  void show_drawn(bool paced);
  void start_drawing();
  void attend(double seconds);
  [[nodiscard]] bool is_over() const;

  Performance& performance_;
  std::string title_;
  DrawOptions options_;
  bool live_input_;

  std::unique_ptr<Window> window_;
  std::shared_ptr<const Frame> frame_;
  std::future<Image> drawing_;  ///< A frame is drawn while the script makes the next.
  Stopwatch clock_;
  double next_showing_ = 0;
  std::vector<InputEvent> events_;
};

}  // namespace appl::cli
