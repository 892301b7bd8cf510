#pragma once

#include <appl/geometry.hpp>
#include <appl/host.hpp>

namespace appl {

struct InputEvent {
  enum class Device : std::uint8_t { Stylus, StylusOff, Button, Toggle, Knob, Key, Typing };

  /// The key that a script reads when it asks what was typed.
  static constexpr std::string_view any_text = "any text";

  std::int64_t tick = 1;
  Device device = Device::Stylus;
  std::string name{};  ///< A key's name, what was typed, or the number of a button, toggle or knob.
  double value = 0;    ///< 1 for down or on; a knob's setting; a pen's pressure, above 0.
  Point place{};

  /// `place` is in screen units.
  static InputEvent stylus(Point place, bool down) {
    return {.value = down ? 1.0 : 0.0, .place = place};
  }
  static InputEvent stylus_off() { return {.device = Device::StylusOff}; }
  static InputEvent button(int number, bool down) {
    return {1, Device::Button, std::to_string(number), down ? 1.0 : 0.0};
  }
  static InputEvent toggle(int number, bool on) {
    return {1, Device::Toggle, std::to_string(number), on ? 1.0 : 0.0};
  }
  static InputEvent knob(int number, double setting) {
    return {1, Device::Knob, std::to_string(number), setting};
  }

  static InputEvent key(std::string name, bool down) {
    return {1, Device::Key, std::move(name), down ? 1.0 : 0.0};
  }
  /// Backspace is "\b", and Enter "\n".
  static InputEvent typing(std::string text) { return {1, Device::Typing, std::move(text)}; }
};

/// The first line of an input record.
constexpr std::string_view input_record_header = "appl-input 1";

/// Its text is a whole message, with the place and a caret.
struct RecordError : Failure {
  using Failure::Failure;
};

/// Throws RecordError for the first bad line.
std::vector<InputEvent> parse_input_record(const std::string& file_name, std::string_view text);

/// One line of a record, without its line end.
std::string to_record_line(const InputEvent& event);

}  // namespace appl
