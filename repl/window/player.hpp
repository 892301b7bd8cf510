#pragma once

#include "replay/reel.hpp"
#include "request.hpp"
#include "stopwatch.hpp"
#include "window/viewer.hpp"

namespace appl::cli {

/// Runs a take as far as the transport asks, at the film's rate, and shows it. The window opens
/// when there is something to see or to wait for. No frame is skipped when the machine falls
/// behind.
class Player {
public:
  struct Settings {
    std::string title{};
    DrawOptions draw{};
    FrameRange range{};
    bool windowed = true;
    bool paced_unseen = false;  ///< Else the clock runs at full speed while there is no window.
    bool bare = false;          ///< For a tool with controls of its own: no bar, and no going back.
  };

  Player(Settings settings, Doorbell& doorbell)
      : settings_(std::move(settings)), doorbell_(doorbell) {}

  /// Shows another take, at its newest frame.
  void load(Reel reel);
  [[nodiscard]] Take& take() const { return reel_->live(); }
  [[nodiscard]] const Transport& transport() const { return transport_; }
  void foresee(std::int64_t frames, std::vector<std::int64_t> slide_ends) {
    foreseen_ = frames;
    foreseen_slide_ends_ = std::move(slide_ends);
    measure();
  }

  /// Does a few milliseconds' work at most. Returns what the take came to, if it was run.
  /// Throws NoDisplay, after which it goes on without a window.
  std::optional<Engine::Status> advance();
  /// Waits until there is more to do, or the doorbell rings, or for at most this long.
  void rest(double seconds = for_ever);
  /// Keeps the window alive, and leaves the take alone.
  void attend(double seconds);

  /// Goes to the newest frame and plays on, as when a command is given.
  void follow();
  void play() { transport_.playing = true; }
  /// Gives the take the state that the devices were left in while it was not listening.
  void update_devices() { feed(true); }
  void show_error(std::string message) { notices_.error = std::move(message); }

  void open_window();
  [[nodiscard]] bool has_window() const { return viewer_ != nullptr; }
  /// Whether the window has been closed, and not opened since.
  [[nodiscard]] bool was_closed() const { return closed_; }
  [[nodiscard]] bool is_finished() const;

  double script_seconds = 0;

private:
  void feed(bool now);
  [[nodiscard]] bool is_listening() const;
  [[nodiscard]] bool wants_frame() const;
  [[nodiscard]] double seconds_to_next_frame() const;
  Engine::Status run_take();
  void note_stop(Engine::Status status);
  void measure();
  void present();

  Settings settings_;
  Doorbell& doorbell_;
  std::optional<Reel> reel_;
  Transport transport_;
  Devices devices_;
  Notices notices_;
  std::int64_t foreseen_ = 0;
  std::vector<std::int64_t> foreseen_slide_ends_;

  Sight sight_;
  std::shared_ptr<const Frame> stopped_screen_;  ///< While the take waits; null until it is wanted.
  std::int64_t presented_ = -1;
  bool present_next_ = false;
  bool fed_ = false;  ///< Since the take last needed input.
  Stopwatch clock_;
  double due_ = 0;
  bool closed_ = false;
  std::unique_ptr<Viewer> viewer_;
};

}  // namespace appl::cli
