#include "runtime/input/devices.hpp"

#include <utility>

namespace appl::vm {
namespace {

using Device = InputEvent::Device;

bool is_stroke(const InputEvent& event) {
  return event.device == Device::Stylus || event.device == Device::StylusOff;
}

}  // namespace

Devices::Devices(const std::vector<InputEvent>& record, bool live) : live_(live) {
  for (const InputEvent& event : record) (is_stroke(event) ? strokes_ : controls_).push_back(event);
}

InputEvent Devices::add(InputEvent event, std::int64_t delay) {
  std::deque<InputEvent>& queue = is_stroke(event) ? strokes_ : controls_;
  event.tick = std::max(tick_ + delay, queue.empty() ? 0 : queue.back().tick);
  return queue.emplace_back(std::move(event));
}

void Devices::forget_fleeting() {
  happened_.clear();
  pressed_.clear();
  touch_.reset();
  unread_ = used_up_ = fleeting_ = false;
}

void Devices::next_tick() {
  sample_stylus();
  sample_controls();
  forget_fleeting();
  read_ = false;
  idle_tests_ = 0;
  ++tick_;
}

bool Devices::skip_to_next_event() {
  sample_controls();
  std::int64_t next = std::numeric_limits<std::int64_t>::max();
  for (const auto* queue : {&strokes_, &controls_}) {
    if (!queue->empty()) next = std::min(next, queue->front().tick);
  }
  // A press that has ended is itself a change, which the next tick shows.
  if (!pressed_.empty() || (touch_ && !down_)) next = std::min(next, tick_ + 1);
  if (next == std::numeric_limits<std::int64_t>::max()) return false;
  forget_fleeting();
  if (next <= tick_) apply_next_stroke();
  tick_ = std::max(tick_, next);
  return true;
}

void Devices::sample_controls() {
  for (; !controls_.empty() && controls_.front().tick <= tick_; controls_.pop_front()) {
    const InputEvent& event = happened_.emplace_back(controls_.front());
    if (event.device != Device::Typing) settings_[{event.device, event.name}] = event.value;
    const bool momentary = event.device == Device::Button || event.device == Device::Key;
    if (momentary && event.value != 0) pressed_.emplace(event.device, event.name);
    fleeting_ = true;
  }
}

double Devices::control(Device device, const std::string& name) {
  sample_controls();
  read_ = true;
  ++questions;
  if (device == Device::Key) keys_asked.insert(name);
  const Control wanted{device, name};
  if (pressed_.contains(wanted)) return 1;
  const auto setting = settings_.find(wanted);
  return setting == settings_.end() ? 0 : setting->second;
}

std::vector<InputEvent> Devices::events_of(Device device) {
  device == Device::Stylus ? sample_stylus() : sample_controls();
  read_ = true;
  ++questions;
  if (device == Device::Typing) keys_asked.emplace(InputEvent::any_text);
  std::vector<InputEvent> events = happened_;
  std::erase_if(events, [device](const InputEvent& event) { return event.device != device; });
  return events;
}

void Devices::apply_next_stroke() {
  const InputEvent event = std::move(strokes_.front());
  strokes_.pop_front();
  if (event.tick > tick_) {
    sample_controls();
    forget_fleeting();
    tick_ = event.tick;
  }
  happened_.push_back(event);
  const bool was_down = std::exchange(down_, event.device == Device::Stylus && event.value != 0);
  if (event.device == Device::StylusOff) {
    off_ = true;
  } else {
    place_ = event.place;
  }
  if (down_ && !was_down) touch_ = place_;
  unread_ = down_;
  idle_tests_ = 0;
  used_up_ = false;
  fleeting_ = true;
}

void Devices::sample_stylus() {
  read_ = true;
  while (!strokes_.empty() && strokes_.front().tick <= tick_) apply_next_stroke();
}

bool Devices::step_stylus() {
  read_ = true;
  // A loop that only tests would spin for ever, since with the clock stopped no tick comes by
  // itself.
  constexpr int most_idle_tests = 100'000;
  if (used_up_ || ++idle_tests_ > most_idle_tests) {
    if (strokes_.empty()) return false;
    apply_next_stroke();
  }
  while (!unread_ && !off_ && !strokes_.empty() && strokes_.front().tick <= tick_)
    apply_next_stroke();
  return true;
}

void Devices::use_up() {
  if (used_up_) return;
  step_stylus();
  used_up_ = down_;
  unread_ = false;
  touch_.reset();
}

std::optional<Point> Devices::take_fresh_touch() {
  while (!touch_ && !strokes_.empty()) apply_next_stroke();
  if (touch_) place_ = *touch_;
  return std::exchange(touch_, std::nullopt);
}

}  // namespace appl::vm
