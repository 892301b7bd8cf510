#include "window/player.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "terminal.hpp"

namespace appl::cli {
namespace {

using Moment = Performance::Moment;

/// How long to sleep before looking for Ctrl-C again.
constexpr double idle_seconds = 0.1;

}  // namespace

bool Player::is_over() const { return stop_signal() != 0 || (window_ && window_->closed); }

bool Player::play() {
  try {
    if (!perform()) return false;
  } catch (const NoDisplay& failure) {
    throw Failure(
        fmt::format("this script draws, but {}\n  help: write it to a file with `appl render {} -o "
                    "film.mp4`, or add --headless to draw nothing",
                    failure.what(), title_.starts_with('<') ? "FILE" : title_));
  }
  say(performance_.engine.take_messages());
  live_input_ = false;
  if (window_) show_drawn(true);
  while (window_ && !is_over()) attend(idle_seconds);
  return true;
}

bool Player::perform() {
  while (!window_ || !window_->closed) {
    switch (performance_.advance()) {
      case Moment::Failed: return false;
      case Moment::End: return performance_.engine.frames_made() > 0 || present(false);
      case Moment::Frame:
        if (!present(false)) return false;
        break;
      case Moment::NeedsInput:
        if (!present(true)) return false;
        show_drawn(false);
        for (const std::size_t seen = events_.size(); events_.size() == seen && !is_over();)
          attend(idle_seconds);
        break;
      case Moment::Busy:
        if (window_) attend(0);
        break;
    }
  }
  return true;
}

/// Shows the frame before, and starts on the screen as it is now.
bool Player::present(bool awaiting_input) {
  std::shared_ptr<const Frame> frame = performance_.frame();
  if (!frame) return false;
  const bool interactive = awaiting_input || (live_input_ && performance_.engine.uses_input());
  if (!window_ && frame->nodes.empty() && frame->background == Colour{} && !interactive)
    return true;
  if (!window_) window_ = std::make_unique<Window>(title_ + " - APPL", frame->size);
  show_drawn(true);
  frame_ = std::move(frame);
  start_drawing();
  return true;
}

void Player::start_drawing() {
  drawing_ =
      std::async(std::launch::async, [frame = frame_, size = window_->view(), options = options_] {
        Image image{size};
        draw(*frame, image, options);
        return image;
      });
}

/// A machine that falls behind plays slowly, and skips nothing.
void Player::show_drawn(bool paced) {
  if (!drawing_.valid()) return;
  if (paced) {
    std::fflush(stdout);
    do {
      attend(std::min(next_showing_ - clock_.seconds(), idle_seconds));
    } while (clock_.seconds() < next_showing_ && !is_over());
    const double period = performance_.engine.seconds_per_frame();
    next_showing_ = std::max(next_showing_, clock_.seconds() - period / 2) + period;
  }
  window_->show(drawing_.get());
}

void Player::attend(double seconds) {
  window_->attend(seconds, [this](InputEvent event) {
    if (live_input_) events_.push_back(performance_.engine.feed(std::move(event)));
  });
  if (!window_->stale || drawing_.valid() || !frame_) return;
  start_drawing();
  window_->show(drawing_.get());
}

}  // namespace appl::cli
