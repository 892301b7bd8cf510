#pragma once

#include <appl/input.hpp>
#include <deque>
#include <map>
#include <optional>
#include <set>

namespace appl::vm {

/// The stylus, buttons, toggles, knobs and keys, as events have left them.
///
/// A running clock samples: it takes in every event up to the present tick. With the clock stopped
/// the stylus's events are taken one at a time. Methods that wait return nothing, or false, when
/// there is no event to wait for.
class Devices {
public:
  enum class Stylus : std::uint8_t { Up, Down, Off };

  Devices(const std::vector<InputEvent>& record, bool live);

  /// Stamps a live event with the next tick.
  InputEvent feed(InputEvent event) { return add(std::move(event), 1); }
  /// Adds an event that is due this many ticks from now, after those that are waiting.
  InputEvent add(InputEvent event, std::int64_t delay);
  [[nodiscard]] std::int64_t tick() const { return tick_; }
  void next_tick();
  bool skip_to_next_event();

  [[nodiscard]] bool is_live() const { return live_; }
  void go_live() { live_ = true; }
  /// Whether a later tick can differ from this one.
  [[nodiscard]] bool may_change() const {
    return live_ || !strokes_.empty() || !controls_.empty() || fleeting_;
  }
  [[nodiscard]] bool was_read() const { return read_; }

  double control(InputEvent::Device device, const std::string& name);
  /// All that has happened to a device at this tick, in order.
  std::vector<InputEvent> events_of(InputEvent::Device device);

  void sample_stylus();
  /// For a test with the clock stopped: waits for a new event if the last is used up.
  bool step_stylus();
  [[nodiscard]] Stylus stylus() const {
    return off_ ? Stylus::Off : down_ || touch_ ? Stylus::Down : Stylus::Up;
  }
  [[nodiscard]] Point place() const { return place_; }
  void acknowledge_off() { off_ = false; }
  /// Reading the stylus's place uses up one down event.
  void use_up();
  std::optional<Point> take_fresh_touch();

  /// How often programs have asked about a device, other than by `...`.
  std::int64_t questions = 0;
  std::set<std::string> keys_asked;

private:
  void apply_next_stroke();
  void sample_controls();
  void forget_fleeting();

  using Control = std::pair<InputEvent::Device, std::string>;

  std::deque<InputEvent> strokes_;
  std::deque<InputEvent> controls_;
  std::int64_t tick_ = 1;
  bool live_;
  bool read_ = false;
  bool fleeting_ = false;  ///< An event came at this tick.

  std::vector<InputEvent> happened_;  ///< At this tick.
  std::map<Control, double> settings_;
  std::set<Control> pressed_;  ///< At this tick, even if released again.

  Point place_;
  bool down_ = false;
  bool off_ = false;
  bool unread_ = false;  ///< The last event was a down that nothing has read.
  bool used_up_ = false;
  int idle_tests_ = 0;
  std::optional<Point> touch_;  ///< Where the stylus came down at this tick.
};

}  // namespace appl::vm
