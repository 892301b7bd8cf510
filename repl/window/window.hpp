#pragma once

#include <appl/input.hpp>
#include <appl/render.hpp>
#include <functional>
#include <map>

struct SDL_Window;
union SDL_Event;

namespace appl::cli {

struct NoDisplay : Failure {
  using Failure::Failure;
};

/// Shows images in the canvas's shape, and turns the mouse and keys into the animator's devices.
class Window {
public:
  /// A guess that costs nothing: whether the environment names a display.
  static bool may_open();

  /// Throws NoDisplay.
  Window(const std::string& title, CanvasSize canvas);
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  /// The pixels that the canvas takes up.
  [[nodiscard]] CanvasSize view() const;
  void show(const Image& image);

  /// Handles what has happened, waiting up to this long for something to.
  void attend(double seconds, const std::function<void(InputEvent)>& feed);

  bool closed = false;
  bool stale = false;  ///< What it shows must be drawn again.

private:
  void handle(const SDL_Event& event, const std::function<void(InputEvent)>& feed);
  void handle_key(const SDL_Event& event, const std::function<void(InputEvent)>& feed);
  [[nodiscard]] InputEvent stylus_at(int x, int y) const;

  SDL_Window* window_ = nullptr;
  CanvasSize canvas_;
  bool stylus_down_ = false;
  double knob_ = 0;
  std::map<std::string, bool> toggles_;
};

}  // namespace appl::cli
