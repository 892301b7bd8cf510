#pragma once

#include "window/chrome.hpp"
#include "window/devices.hpp"
#include "window/painter.hpp"
#include "window/roaming.hpp"
#include "window/speaker.hpp"
#include "window/window.hpp"

namespace appl::cli {

/// An open window: it shows a sight with the bar and the aids, and gives what is done in it to the
/// transport or the devices.
class Viewer {
public:
  struct Links {
    Transport& transport;
    Devices& devices;
    Doorbell& doorbell;
    std::function<bool(const std::string&)> script_reads_key;
    std::function<bool()> script_reads_devices;
    std::function<std::string(std::uint64_t)> name_of;
  };

  /// A bare one has no bar, and leaves every key to the script. Throws NoDisplay.
  Viewer(const std::string& title, Sight sight, DrawOptions options, bool bare, Links links);

  /// Replaces any sight that is not being drawn yet.
  void show(Sight sight);
  void hear(const Frame& frame) { speaker_.play(frame); }
  /// Whether there is no such sight.
  [[nodiscard]] bool has_room() const { return bare_ || !unpainted_; }
  /// Brings the window up to date, and handles what happens in up to this long.
  void attend(double seconds);

  Notices notices;
  bool closed = false;

private:
  void operate(Control control);
  void handle(const Window::Event& event);
  void handle_key(const Window::Event& event);
  void type(const std::string& text) const;
  void point_at(Point pixel);
  bool takes_space(const Window::Event& event, Point pixel);
  [[nodiscard]] Sight roamed_sight() const;
  void update();
  void compose();

  Links links_;
  bool bare_;
  Window window_;
  Speaker speaker_;  ///< After the window, whose end is that of SDL.
  Painter painter_;
  Sketch sketch_;
  Layout layout_;
  Sight sight_;
  bool unpainted_ = true;
  Image canvas_;
  Image whole_;
  std::optional<Pointer> pointer_;
  bool scrubbing_ = false;
  Roaming roaming_;
  bool was_roaming_ = false;
  std::optional<Point> orbiting_from_;  ///< Where the pointer last was, in a drag round a space.
  bool stale_ = true;
  Transport shown_transport_;
  Notices shown_notices_;
};

}  // namespace appl::cli
