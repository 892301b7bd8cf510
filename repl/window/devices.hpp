#pragma once

#include <appl/input.hpp>
#include <map>
#include <utility>

namespace appl::cli {

/// Leaves the last event of each device, other than the stylus's "off" and typing.
void keep_last_states(std::vector<InputEvent>& events);

/// The mouse and keys as the animator's devices, with the events that the engine has not had yet.
class Devices {
public:
  void move(Point place) { press(place, down_); }
  void press(Point place, bool down);
  /// For the presses and moves that follow. It is 1 for a mouse.
  void feel(double pressure) { pressure_ = pressure; }
  void lift_off() { events_.push_back(InputEvent::stylus_off()); }
  void turn_wheel(double notches);
  void key(const std::string& name, bool down);
  void type(const std::string& text) { events_.push_back(InputEvent::typing(text)); }
  [[nodiscard]] bool is_down() const { return down_; }

  /// While nothing is listening, only the state that each device is left in counts.
  void keep_only_states() { keep_last_states(events_); }
  std::vector<InputEvent> take() { return std::exchange(events_, {}); }

private:
  std::vector<InputEvent> events_;
  bool down_ = false;
  double pressure_ = 1;
  double notches_ = 0;
  double all_notches_ = 0;
  std::map<std::string, bool> toggles_;
};

}  // namespace appl::cli
