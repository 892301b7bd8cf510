#include "window/player.hpp"

#include <cstdio>

namespace appl::cli {
namespace {

using Status = Engine::Status;

constexpr double slice_seconds = 0.005;
/// How far back the onion skin's ghosts are, oldest first.
constexpr std::array<std::int64_t, 3> ghost_lags{6, 4, 2};

bool is_blank(const Frame& frame) {
  return frame.nodes.empty() && frame.overlay.empty() && frame.voices.empty() &&
         frame.background == Colour{};
}

}  // namespace

void Player::load(Reel reel) {
  transport_.first = settings_.range.first;
  transport_.position = std::max(reel.length(), transport_.first);
  reel_ = std::move(reel);
  foreseen_ = 0;
  foreseen_slide_ends_.clear();
  transport_.played_from = transport_.position - 1;
  presented_ = -1;
  notices_ = {};
  note_stop(take().status());
  measure();
}

bool Player::is_finished() const {
  return take().is_over() || (settings_.range.last && reel_->length() >= *settings_.range.last);
}

void Player::measure() {
  transport_.made = reel_->length();
  transport_.growing = !is_finished();
  transport_.last = std::max(transport_.made, transport_.growing ? foreseen_ : 0);
  if (!transport_.growing) transport_.position = transport_.frame();
  // A conversation has a prompt to stop at.
  if (take().journal->script)
    transport_.note_slide_ends(take().engine.slide_ends(), foreseen_slide_ends_);
  notices_.rate = take().engine.frame_rate();
}

void Player::follow() {
  transport_.position = reel_->length() + 1;
  transport_.playing = !is_finished();
  transport_.reverse = false;
  notices_ = {};
  fed_ = true;
  measure();
}

bool Player::is_listening() const {
  return !is_finished() &&
         (transport_.position > transport_.made ||
          (transport_.position == transport_.made && transport_.playing && !transport_.reverse));
}

void Player::feed(bool now) {
  for (InputEvent& event : devices_.take()) {
    if (!take().journal->options.live_input) continue;
    take().feed(std::move(event), now);
    fed_ = true;
  }
}

bool Player::wants_frame() const {
  return transport_.position > transport_.made && transport_.growing &&
         (fed_ || take().status() != Status::NeedsInput);
}

double Player::seconds_to_next_frame() const {
  if (!transport_.playing || presented_ != transport_.position || (viewer_ && !viewer_->has_room()))
    return for_ever;
  return viewer_ || settings_.paced_unseen ? due_ - clock_.seconds() : 0;
}

std::optional<Status> Player::advance() {
  if (is_listening()) feed(false);
  if (seconds_to_next_frame() <= 0) transport_.advance();
  std::optional<Status> status;
  if (wants_frame()) {
    status = run_take();
    measure();
    // A conversation rests at its newest frame.
    if (status == Status::Done && !take().journal->script) transport_.playing = false;
  }
  // The prompt comes first, and the next line of a paste spares the capture.
  present_next_ = status == Status::Done && !take().journal->script;
  if (!present_next_) present();
  return status;
}

Status Player::run_take() {
  Status status = Status::OutOfFuel;
  fed_ = false;
  const Stopwatch slice;
  while (slice.seconds() < slice_seconds) {
    status = take().step();
    if (status == Status::OutOfFuel) continue;
    if (status != Status::FrameReady) break;
    if (settings_.windowed && reel_->length() >= transport_.position - ghost_lags[0])
      reel_->keep(take(), transport_.position);
    if (settings_.bare) reel_->forget_before(reel_->length());
    if (reel_->length() >= transport_.position || is_finished()) break;
  }
  script_seconds += slice.seconds();
  note_stop(status);
  return status;
}

void Player::note_stop(Status status) {
  stopped_screen_ = nullptr;
  notices_.request.clear();
  notices_.targets = nullptr;
  if (status != Status::NeedsInput) return;
  if (const std::optional<std::vector<Box>> targets = take().console.targets())
    notices_.targets = std::make_shared<const std::vector<Box>>(*targets);
  if (notices_.targets)
    notices_.request = notices_.targets->empty() ? "Click a place" : "Click a marked picture";
  // A script that waits with its window closed would wait for ever.
  if (!take().journal->script) closed_ = false;
}

void Player::present() {
  const std::int64_t number = transport_.frame();
  const bool awaiting = take().status() == Status::NeedsInput && transport_.position > number;
  const bool stopped = awaiting || (take().is_over() && number == transport_.made &&
                                    (!take().journal->script || number == 0));
  if (!stopped && transport_.position > number) return;
  if (settings_.windowed) {
    if (stopped && !stopped_screen_) stopped_screen_ = take().engine.frame();
    if (!stopped && !reel_->has(number)) reel_->replay_to(number, slice_seconds);
    if (!stopped && !reel_->has(number)) return;
    Sight sight{stopped ? stopped_screen_ : reel_->find(number)};
    for (const std::int64_t lag : ghost_lags) {
      if (auto ghost = transport_.onion ? reel_->find(number - lag) : nullptr)
        sight.ghosts.push_back(std::move(ghost));
    }
    if (sight.frame) sight_ = std::move(sight);
    const bool interactive =
        awaiting || (take().journal->options.live_input && take().engine.uses_input());
    if (!viewer_ && !closed_ && sight_.frame && (interactive || !is_blank(*sight_.frame)))
      open_window();
    if (viewer_) viewer_->show(sight_);
  }
  if (awaiting || std::exchange(presented_, transport_.position) == transport_.position) return;
  if (viewer_ && !stopped && transport_.playing && !transport_.reverse && transport_.speed == 1)
    viewer_->hear(*sight_.frame);
  std::fflush(stdout);
  const double period = take().engine.seconds_per_frame() / std::min(transport_.speed, 1.0);
  // An editor keeps time for its sound and for acting, so it catches up, and leaves out drawings.
  const double most_made_up = settings_.bare ? 0.25 : period / 2;
  due_ = std::clamp(due_, clock_.seconds() - most_made_up, clock_.seconds() + period) + period;
}

void Player::open_window() {
  if (viewer_) return;
  if (!sight_.frame) sight_.frame = std::make_shared<const Frame>();
  try {
    viewer_ = std::make_unique<Viewer>(
        settings_.title, sight_, settings_.draw, settings_.bare,
        Viewer::Links{transport_, devices_, doorbell_,
                      [this](const std::string& key) { return take().engine.reads_key(key); },
                      [this] { return take().engine.uses_input(); },
                      [this](std::uint64_t picture) { return take().console.name_of(picture); }});
  } catch (const NoDisplay&) {
    settings_.windowed = false;
    throw;
  }
  closed_ = false;
  settings_.windowed = true;
  due_ = clock_.seconds();
}

void Player::rest(double seconds) {
  const bool unpresented =
      presented_ != transport_.position && transport_.position <= transport_.made;
  attend(wants_frame() || unpresented || present_next_
             ? 0
             : std::min(seconds, seconds_to_next_frame()));
}

void Player::attend(double seconds) {
  if (!viewer_) return doorbell_.wait(seconds);
  const bool listening = is_listening();
  viewer_->notices = notices_;
  viewer_->attend(seconds);
  if (!listening) devices_.keep_only_states();
  if (!viewer_->closed) return;
  viewer_.reset();
  closed_ = true;
  if (transport_.growing) follow();
}

}  // namespace appl::cli
