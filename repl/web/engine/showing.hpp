#pragma once

#include "replay/reel.hpp"
#include "web/engine/scout.hpp"
#include "window/devices.hpp"
#include "window/transport.hpp"

namespace appl::web {

/// One film in a page: what the window's Player does, but with the clock and the pixels left to
/// JavaScript. Whatever meets a delay is taken back, and done again by a later call.
class Showing {
public:
  enum class Progress : std::uint8_t { Arrived, Busy, Delayed };

  /// `before` is an earlier showing of the film, whose input and place it takes over.
  Showing(Stock& stock, Options options, const Showing* before);

  /// Works towards the transport's position for about this long.
  Progress work(double seconds);
  /// Runs a second engine ahead for about this long, to learn the length. False if that was over.
  bool scout(double seconds);
  /// As `work`, but so that the engine itself is at the frame in view. What came later is
  /// forgotten.
  Progress bring_engine_here(double seconds);

  /// For an engine that is here. False if it met a delay. The deed may start a strand.
  bool carry_out(std::function<std::optional<Job>(Engine&)> deed);
  /// Likewise, as at the prompt, if the console is free.
  bool type(const std::string& statements);
  /// Takes back the last call of that, or of `carry_out`. False if there has been none.
  bool undo();
  /// Halts what was typed, as Ctrl-C does in a terminal.
  void halt();
  /// Gives up a position that has not been reached.
  void stop();

  [[nodiscard]] Engine& engine() const { return reel_->live().engine; }
  [[nodiscard]] Console& console() const { return reel_->live().console; }
  [[nodiscard]] bool has_started() const { return reel_.has_value(); }
  [[nodiscard]] bool is_length_known() const;
  [[nodiscard]] bool is_awaiting_input() const;
  [[nodiscard]] bool has_failed() const { return !failure.empty(); }

  cli::Transport transport;
  cli::Devices devices;
  std::shared_ptr<const Frame> frame;  ///< The one in view.
  PageHost host;
  std::string warnings;
  std::string failure;
  std::string foreseen_failure;  ///< What the scout has come to.
  bool compiled = false;

private:
  [[nodiscard]] cli::Take& take() const { return reel_->live(); }
  [[nodiscard]] bool has_unfinished_job() const;
  [[nodiscard]] bool is_over() const;
  [[nodiscard]] bool may_be_looked_at(std::int64_t number) const;
  bool start();
  void go_back_to(cli::Journal::Mark mark);
  template <typename Act>
  bool attempt(Act act);
  Engine::Status run_a_little();
  void note_late_changes();
  bool step();
  bool find_frame(double seconds);
  void take_messages();
  void measure();
  void go_on_from_end();

  Stock& stock_;
  Options options_;
  cli::Transport start_;  ///< As it was taken over from an earlier showing.
  std::optional<cli::Reel> reel_;
  bool replaying_ = false;  ///< The take has gone back, and has not caught up yet.
  bool is_in_view_ = false;
  bool has_seen_end_ = false;
  std::shared_ptr<const Frame> screen_;    ///< Between frames, since the engine last ran; or null.
  std::vector<cli::Journal::Mark> marks_;  ///< As each frame was made, and before the first.
  std::vector<cli::Journal::Mark> said_at_;  ///< Before each deed, and each text that was typed.
  std::shared_ptr<std::vector<Job>> jobs_;
  bool conversing_ = false;  ///< The console has been used, so a mistake no longer ends the film.
  bool fed_ = false;         ///< Since the take last needed input.
  bool screen_changed_ = false;  ///< By a deed, since the newest frame.

  std::optional<Scout> scout_;
  bool scouted_ = false;
  std::int64_t foreseen_ = 0;
  std::vector<std::int64_t> foreseen_slide_ends_;
};

}  // namespace appl::web
