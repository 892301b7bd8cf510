#include "window/window.hpp"

#include <SDL.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <optional>

namespace appl::cli {
namespace {

using Kind = Window::Event::Kind;

constexpr int least_width = 360;

bool is_set(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value != 0;
}

/// X11 counts in real pixels, and leaves it to each program to draw larger.
double x11_scale() {
  if (is_set("GDK_SCALE")) return std::clamp(std::atof(std::getenv("GDK_SCALE")), 1.0, 4.0);
  float dots_per_inch = 0;
  SDL_GetDisplayDPI(0, nullptr, &dots_per_inch, nullptr);
  return std::clamp(std::floor(dots_per_inch / 48.0) / 2, 1.0, 4.0);
}

bool is_closing = false;

/// SDL wakes a window over a second connection, so the server may hear of a wake-up after the
/// window has gone, and Xlib's own handler would end the program for that. This must come before
/// SDL starts, since SDL puts back the handler that it found.
void forgive_errors_while_closing() {
  using Handler = int (*)(void* display, void* error);
  static Handler xlib_own = nullptr;
  if (xlib_own || !is_set("DISPLAY")) return;
  void* xlib = SDL_LoadObject("libX11.so.6");
  void* setter = xlib ? SDL_LoadFunction(xlib, "XSetErrorHandler") : nullptr;
  if (!setter) return;
  xlib_own = reinterpret_cast<Handler (*)(Handler)>(setter)(
      [](void* display, void* error) { return is_closing ? 0 : xlib_own(display, error); });
}

std::string key_name(SDL_Keycode key) {
  std::string name;
  for (const char letter : std::string_view(SDL_GetKeyName(key))) {
    if (letter != ' ') name += static_cast<char>(SDL_tolower(letter));
  }
  return name;
}

std::optional<Window::Event> translate(const SDL_Event& event, double pixels_per_point) {
  const bool control = (SDL_GetModState() & KMOD_CTRL) != 0;
  const auto at = [&](Kind kind, double x, double y) {
    return Window::Event{.kind = kind, .place = Point{x, y} * pixels_per_point, .control = control};
  };
  const bool down = event.type == SDL_MOUSEBUTTONDOWN;
  switch (event.type) {
    case SDL_QUIT: return {{Kind::Close}};
    case SDL_WINDOWEVENT:
      return {{event.window.event == SDL_WINDOWEVENT_LEAVE ? Kind::Leave : Kind::Stale}};
    case SDL_MOUSEMOTION: return at(Kind::Move, event.motion.x, event.motion.y);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      if (event.button.button == SDL_BUTTON_LEFT)
        return at(down ? Kind::Press : Kind::Release, event.button.x, event.button.y);
      if (event.button.button == SDL_BUTTON_RIGHT && down) return {{Kind::RightClick}};
      return std::nullopt;
    case SDL_MOUSEWHEEL:
      return {{.kind = Kind::Wheel,
               .place = {0, static_cast<double>(event.wheel.y)},
               .control = control}};
    case SDL_TEXTINPUT: return {{Kind::Typing, {}, event.text.text}};
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      if (key_name(event.key.keysym.sym).empty()) return std::nullopt;
      return {{event.type == SDL_KEYDOWN ? Kind::KeyDown : Kind::KeyUp,
               {},
               key_name(event.key.keysym.sym),
               event.key.repeat != 0,
               (event.key.keysym.mod & KMOD_CTRL) != 0}};
    default: return std::nullopt;
  }
}

}  // namespace

bool Window::may_open() {
#ifdef __APPLE__
  return true;
#else
  return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY") || is_set("SDL_VIDEODRIVER");
#endif
}

Window::Window(const std::string& title, CanvasSize canvas, int bar_height, Doorbell& doorbell)
    : doorbell_(doorbell) {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  // The keyboard stays with the prompt.
  SDL_SetHint(SDL_HINT_WINDOW_NO_ACTIVATION_WHEN_SHOWN, "1");
  forgive_errors_while_closing();
  if (!may_open() || SDL_Init(SDL_INIT_VIDEO) != 0) throw NoDisplay("there is no display");
  // Left to itself, SDL falls back on drivers that show nothing.
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  if (driver == "x11") {
    desktop_scale_ = x11_scale();
    // The pixels are in memory already, and OpenGL is slow to start.
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
  }
  if (is_set("SDL_VIDEODRIVER") || (driver != "offscreen" && driver != "dummy")) {
    SDL_Rect desktop{0, 0, canvas.width, canvas.height};
    SDL_GetDisplayUsableBounds(0, &desktop);
    const Point share = bar_height > 0 ? Point{0.8, 0.75} : Point{1, 1};
    const double fit = std::min(
        {desktop_scale_, desktop.w * share.x / canvas.width, desktop.h * share.y / canvas.height});
    const auto scaled = [this](int length) {
      return static_cast<int>(std::lround(length * desktop_scale_));
    };
    window_ = SDL_CreateWindow(
        title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
        std::max<int>(static_cast<int>(std::lround(canvas.width * fit)), scaled(least_width)),
        static_cast<int>(std::ceil(canvas.height * fit)) + scaled(bar_height),
        SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window_) SDL_SetWindowMinimumSize(window_, scaled(least_width), scaled(bar_height) + 1);
  }
  if (!window_ || !SDL_GetWindowSurface(window_)) {
    SDL_Quit();
    throw NoDisplay("no window can be opened on the display");
  }
  doorbell_.forward_to([] {
    SDL_Event event{.type = SDL_USEREVENT};
    SDL_PushEvent(&event);
  });
}

Window::~Window() {
  doorbell_.forward_to({});
  is_closing = true;
  SDL_DestroyWindow(window_);
  SDL_Quit();
  is_closing = false;
}

CanvasSize Window::size() const {
  const SDL_Surface* surface = SDL_GetWindowSurface(window_);
  return surface ? CanvasSize{surface->w, surface->h} : CanvasSize{1, 1};
}

double Window::pixels_per_point() const {
  int width = 0;
  SDL_GetWindowSize(window_, &width, nullptr);
  return static_cast<double>(size().width) / std::max(width, 1);
}

double Window::scale() const { return desktop_scale_ * pixels_per_point(); }

void Window::show(const Image& image) {
  SDL_Surface* target = SDL_GetWindowSurface(window_);
  const auto [width, height] = image.size;
  SDL_Surface* source =
      SDL_CreateRGBSurfaceWithFormatFrom(const_cast<std::uint32_t*>(image.pixels.data()), width,
                                         height, 32, width * 4, SDL_PIXELFORMAT_RGB888);
  if (target && source) {
    SDL_BlitSurface(source, nullptr, target, nullptr);
    SDL_UpdateWindowSurface(window_);
  }
  SDL_FreeSurface(source);
}

std::vector<Window::Event> Window::events(double seconds) {
  std::vector<Event> events;
  SDL_Event event;
  const int milliseconds = static_cast<int>(std::ceil(std::max(seconds, 0.0) * 1000));
  for (int more = SDL_WaitEventTimeout(&event, milliseconds); more != 0;
       more = SDL_PollEvent(&event)) {
    // A pen comes as a mouse, and then again as a finger, which has its pressure.
    if (event.type == SDL_FINGERDOWN || event.type == SDL_FINGERMOTION) {
      pressure_ = std::clamp(std::round(event.tfinger.pressure * 100.0) / 100, 0.01, 1.0);
      if (!events.empty()) events.back().pressure = pressure_;
    }
    if (event.type == SDL_FINGERUP) pressure_ = 1;
    if (std::optional<Event> known = translate(event, pixels_per_point()))
      events.emplace_back(std::move(*known)).pressure = pressure_;
  }
  return events;
}

}  // namespace appl::cli
