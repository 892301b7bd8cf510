#pragma once

#include <appl/host.hpp>
#include <appl/render.hpp>

#include "doorbell.hpp"

struct SDL_Window;

namespace appl::cli {

struct NoDisplay : Failure {
  using Failure::Failure;
};

/// The only class that sees SDL. It deals in the display's own pixels.
class Window {
public:
  struct Event {
    enum class Kind : std::uint8_t {
      Move,
      Press,
      Release,
      RightClick,
      Leave,
      Wheel,
      KeyDown,
      KeyUp,
      Typing,
      Stale,
      Close
    };
    Kind kind;
    Point place{};      ///< For the wheel, y is its notches.
    std::string key{};  ///< As KEY names it, or what was typed.
    bool repeat = false;
    bool control = false;
    double pressure = 1;  ///< Of a pen or a finger, if SDL knows it.
  };

  /// A guess that costs nothing: whether the environment names a display.
  static bool may_open();

  /// Has room for the canvas, or as much of it as suits the display, above a bar of this height at
  /// a scale of 1. With no bar it is an editor, and may take the whole display. Throws NoDisplay.
  Window(const std::string& title, CanvasSize canvas, int bar_height, Doorbell& doorbell);
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  [[nodiscard]] CanvasSize size() const;
  /// How many pixels make one of an ordinary display.
  [[nodiscard]] double scale() const;
  void show(const Image& image);
  /// What has happened, after waiting up to this long for something to, or for the doorbell.
  std::vector<Event> events(double seconds);

private:
  [[nodiscard]] double pixels_per_point() const;

  SDL_Window* window_ = nullptr;
  Doorbell& doorbell_;
  double desktop_scale_ = 1;
  double pressure_ = 1;
};

}  // namespace appl::cli
