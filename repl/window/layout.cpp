#include "window/layout.hpp"

#include <cmath>

namespace appl::cli {

bool contains(const Box& box, Point point) {
  return point.x >= box.low.x && point.x < box.high.x && point.y >= box.low.y &&
         point.y < box.high.y;
}

Layout::Layout(CanvasSize own_window, double own_scale, CanvasSize film, bool bare)
    : window(own_window), scale(own_scale) {
  constexpr double width_for_aids = 520;
  const double width = window.width;
  const double top = std::max(window.height - (bare ? 0 : std::round(bar_height * scale)), 1.0);
  const double fit = std::min(width / film.width, top / film.height);
  const Point size{std::max(std::round(film.width * fit), 1.0),
                   std::max(std::round(film.height * fit), 1.0)};
  const Point corner{std::floor((width - size.x) / 2), std::floor((top - size.y) / 2)};
  canvas = {corner, corner + size};
  if (bare) return;
  bar = {{0, top}, {width, static_cast<double>(window.height)}};
  scrubber = {{14 * scale, top + 2 * scale}, {width - 14 * scale, top + 22 * scale}};

  double left = 6 * scale;
  const auto add = [&](Control control, double breadth = 28) {
    buttons.push_back(
        {control, {{left, top + 23 * scale}, {left + breadth * scale, top + 51 * scale}}});
    left += breadth * scale;
  };
  for (const Control control : {Control::Start, Control::Back, Control::Reverse, Control::Play,
                                Control::Forward, Control::Loop})
    add(control);
  add(Control::Speed, 44);
  readout_right = scrubber.high.x;
  if (width < width_for_aids * scale) return;
  left = width - (6 + 4 * 28) * scale;
  readout_right = left - 10 * scale;
  for (const Control control : {Control::Onion, Control::Grid, Control::Pointer, Control::Keys})
    add(control);
}

CanvasSize Layout::canvas_size() const {
  return {static_cast<int>(canvas.size().x), static_cast<int>(canvas.size().y)};
}

Transform Layout::to_pixels() const {
  const double unit = canvas.size().y / 2;
  return {unit, 0, 0, -unit, canvas.centre().x, canvas.centre().y};
}

Point Layout::to_screen(Point pixel) const {
  // Rounded, to keep records and transcripts readable.
  const auto coordinate = [this](double pixels) {
    return std::round(pixels * 2 / canvas.size().y * 1e4) / 1e4 + 0.0;
  };
  return {coordinate(pixel.x - canvas.centre().x), coordinate(canvas.centre().y - pixel.y)};
}

std::optional<Control> Layout::control_at(Point pixel) const {
  for (const Button& button : buttons) {
    if (contains(button.box, pixel)) return button.control;
  }
  return std::nullopt;
}

}  // namespace appl::cli
