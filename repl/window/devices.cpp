#include "window/devices.hpp"

#include <algorithm>
#include <set>

namespace appl::cli {

using Device = InputEvent::Device;

void keep_last_states(std::vector<InputEvent>& events) {
  std::set<std::pair<Device, std::string>> seen{{Device::StylusOff, ""}};
  std::ranges::reverse(events);
  std::erase_if(events, [&](const InputEvent& event) {
    return event.device == Device::Typing || !seen.emplace(event.device, event.name).second;
  });
  std::ranges::reverse(events);
}

void Devices::press(Point place, bool down) {
  down_ = down;
  events_.push_back(InputEvent::stylus(place, down));
  if (down) events_.back().value = pressure_;
}

void Devices::turn_wheel(double notches) {
  constexpr double whole_turn = 20;
  notches_ = std::clamp(notches_ + notches, 0.0, whole_turn);
  events_.push_back(InputEvent::knob(1, notches_ / whole_turn));
  events_.push_back(InputEvent::knob(2, all_notches_ += notches));
}

void Devices::key(const std::string& name, bool down) {
  const auto is_digit = [&](std::size_t at) {
    return at < name.size() && name[at] >= '0' && name[at] <= '9';
  };
  events_.push_back(InputEvent::key(name, down));
  if (is_digit(0)) events_.push_back(InputEvent::button(name[0] - '0', down));
  if (down && name == "return") lift_off();
  if (down && name[0] == 'f' && is_digit(1)) {
    toggles_[name] = !toggles_[name];
    events_.push_back(InputEvent::toggle(std::stoi(name.substr(1)), toggles_[name]));
  }
}

}  // namespace appl::cli
