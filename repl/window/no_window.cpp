// In place of window.cpp and speaker.cpp, when APPL_WINDOW is off. No Window can be made, so none
// is ever used.
#include "window/speaker.hpp"
#include "window/window.hpp"

namespace appl::cli {

bool Window::may_open() { return false; }

Window::Window(const std::string& /*title*/, CanvasSize /*canvas*/, int /*bar_height*/,
               Doorbell& doorbell)
    : doorbell_(doorbell) {
  throw NoDisplay("this appl was built without a window");
}

Window::~Window() = default;
CanvasSize Window::size() const { return {}; }
double Window::scale() const { return desktop_scale_; }
void Window::show(const Image& /*image*/) {}

std::vector<Window::Event> Window::events(double seconds) {
  doorbell_.wait(seconds);
  return {};
}

Speaker::~Speaker() = default;
void Speaker::play(const Frame& /*frame*/) {}

}  // namespace appl::cli
