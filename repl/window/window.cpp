#include "window/window.hpp"

#include <SDL.h>

#include <cmath>

namespace appl::cli {
namespace {

using Device = InputEvent::Device;

bool is_set(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value != 0;
}

/// The largest size of the canvas's shape that fits in `room`.
CanvasSize fitted(CanvasSize canvas, double room_width, double room_height) {
  const double scale = std::min(room_width / canvas.width, room_height / canvas.height);
  const auto side = [scale](int pixels) {
    return std::max(1, static_cast<int>(std::lround(pixels * scale)));
  };
  return {side(canvas.width), side(canvas.height)};
}

}  // namespace

bool Window::may_open() {
#ifdef __APPLE__
  return true;
#else
  return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY") || is_set("SDL_VIDEODRIVER");
#endif
}

Window::Window(const std::string& title, CanvasSize canvas) : canvas_(canvas) {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  if (!may_open() || SDL_Init(SDL_INIT_VIDEO) != 0) throw NoDisplay("there is no display");
  // Left to itself, SDL falls back on drivers that show nothing.
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  if (is_set("SDL_VIDEODRIVER") || (driver != "offscreen" && driver != "dummy")) {
    SDL_Rect desktop{0, 0, canvas.width, canvas.height};
    SDL_GetDisplayUsableBounds(0, &desktop);
    const CanvasSize size = fitted(canvas, std::min<double>(canvas.width, desktop.w * 0.8),
                                   std::min<double>(canvas.height, desktop.h * 0.8));
    window_ =
        SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width,
                         size.height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  }
  if (window_ && SDL_GetWindowSurface(window_)) return;
  SDL_Quit();
  throw NoDisplay("no window can be opened on the display");
}

Window::~Window() {
  SDL_DestroyWindow(window_);
  SDL_Quit();
}

CanvasSize Window::view() const {
  const SDL_Surface* surface = SDL_GetWindowSurface(window_);
  return surface ? fitted(canvas_, surface->w, surface->h) : canvas_;
}

void Window::show(const Image& image) {
  SDL_Surface* target = SDL_GetWindowSurface(window_);
  const auto [width, height] = image.size;
  SDL_Surface* source =
      SDL_CreateRGBSurfaceWithFormatFrom(const_cast<std::uint32_t*>(image.pixels.data()), width,
                                         height, 32, width * 4, SDL_PIXELFORMAT_RGB888);
  if (target && source) {
    if (width != target->w || height != target->h)
      SDL_FillRect(target, nullptr, SDL_MapRGB(target->format, 24, 24, 28));
    SDL_Rect place{(target->w - width) / 2, (target->h - height) / 2, width, height};
    SDL_BlitSurface(source, nullptr, target, &place);
    SDL_UpdateWindowSurface(window_);
  }
  SDL_FreeSurface(source);
  stale = image.size != view();
}

void Window::attend(double seconds, const std::function<void(InputEvent)>& feed) {
  SDL_Event event;
  if (SDL_WaitEventTimeout(&event, static_cast<int>(std::ceil(std::max(seconds, 0.0) * 1000))) == 0)
    return;
  do {
    handle(event, feed);
  } while (SDL_PollEvent(&event) != 0);
}

InputEvent Window::stylus_at(int x, int y) const {
  int width = 0;
  int height = 0;
  SDL_GetWindowSize(window_, &width, &height);
  const double unit = fitted(canvas_, width, height).height / 2.0;
  // Rounded, to keep a record readable.
  const auto coordinate = [unit](double pixels) { return std::round(pixels / unit * 1e4) / 1e4; };
  return {.value = stylus_down_ ? 1.0 : 0.0,
          .place = {coordinate(x - width / 2.0), coordinate(height / 2.0 - y)}};
}

void Window::handle(const SDL_Event& event, const std::function<void(InputEvent)>& feed) {
  constexpr double notches_in_a_knob = 20;
  switch (event.type) {
    case SDL_QUIT: closed = true; break;
    case SDL_WINDOWEVENT:
      stale = stale || event.window.event == SDL_WINDOWEVENT_EXPOSED ||
              event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED;
      break;
    case SDL_MOUSEMOTION: feed(stylus_at(event.motion.x, event.motion.y)); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      if (event.button.button == SDL_BUTTON_LEFT) {
        stylus_down_ = event.type == SDL_MOUSEBUTTONDOWN;
        feed(stylus_at(event.button.x, event.button.y));
      } else if (event.button.button == SDL_BUTTON_RIGHT && event.type == SDL_MOUSEBUTTONDOWN) {
        feed({.device = Device::StylusOff});
      }
      break;
    case SDL_MOUSEWHEEL:
      knob_ = std::clamp(knob_ + event.wheel.y, 0.0, notches_in_a_knob);
      feed({.device = Device::Knob, .name = "1", .value = knob_ / notches_in_a_knob});
      break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      if (event.key.repeat == 0) handle_key(event, feed);
      break;
    default: break;
  }
}

void Window::handle_key(const SDL_Event& event, const std::function<void(InputEvent)>& feed) {
  const SDL_Keycode key = event.key.keysym.sym;
  const bool down = event.type == SDL_KEYDOWN;
  std::string name;
  for (const char letter : std::string_view(SDL_GetKeyName(key))) {
    if (letter != ' ') name += static_cast<char>(SDL_tolower(letter));
  }
  if (name.empty()) return;
  feed({.device = Device::Key, .name = name, .value = down ? 1.0 : 0.0});
  if (key >= SDLK_0 && key <= SDLK_9)
    feed({.device = Device::Button, .name = name, .value = down ? 1.0 : 0.0});
  if (!down) return;
  if (key == SDLK_ESCAPE) closed = true;
  if (key == SDLK_RETURN) feed({.device = Device::StylusOff});
  if (key >= SDLK_F1 && key <= SDLK_F12) {
    toggles_[name] = !toggles_[name];
    feed({.device = Device::Toggle, .name = name.substr(1), .value = toggles_[name] ? 1.0 : 0.0});
  }
}

}  // namespace appl::cli
