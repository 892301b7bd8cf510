#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "window/chrome.hpp"

namespace appl::cli {
namespace {

/// About the origin, in a square of 28.
void sketch_icon(Sketch& sketch, Control control, const Transport& transport, Colour colour) {
  const auto triangle = [&](double base, double tip, double half) {
    sketch.polygon({{base, -half}, {tip, 0}, {base, half}}, colour);
  };
  const auto post = [&](double x, double half, double width) {
    sketch.box({{x - width / 2, -half}, {x + width / 2, half}}, 0.8, colour);
  };
  const auto line = [&](const std::vector<Point>& points) { sketch.line(points, colour, 1.5); };
  switch (control) {
    case Control::Start: post(-5, 5, 2); return triangle(5, -2, 4.5);
    case Control::Back: return line({{2, -4.5}, {-2.5, 0}, {2, 4.5}});
    case Control::Forward: return line({{-2, -4.5}, {2.5, 0}, {-2, 4.5}});
    case Control::Reverse: return triangle(3.5, -4, 4.5);
    case Control::Play:
      sketch.circle({}, 13, colour);
      colour = theme::bar;
      if (!transport.playing) return triangle(-3, 5, 5);
      post(-3, 5, 3);
      return post(3, 5, 3);
    case Control::Loop:
      for (const double side : {-1, 1}) {
        line({{-6 * side, 0},
              {-6 * side, -2 * side},
              {-4.5 * side, -3.5 * side},
              {4 * side, -3.5 * side}});
        sketch.polygon(
            {{3.5 * side, -5.7 * side}, {6.3 * side, -3.5 * side}, {3.5 * side, -1.3 * side}},
            colour);
      }
      return;
    case Control::Speed:
      return sketch.text(fmt::format("{}×", transport.speed), {}, theme::text_size, colour, 0.5);
    case Control::Onion:
      for (const float step : {-1.0F, 0.0F, 1.0F})
        sketch.circle({step * 3.8, 0}, 4.2,
                      {colour.red, colour.green, colour.blue, step > 0 ? 1 : 0.42F + step * 0.18F});
      return;
    case Control::Grid:
      for (const double offset : {-2.5, 2.5}) {
        line({{offset, -6}, {offset, 6}});
        line({{-6, offset}, {6, offset}});
      }
      return;
    case Control::Pointer:
      sketch.circle({}, 4.5, Sketch::clear, colour, 1.4);
      for (const Point way : {Point{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) line({way * 3, way * 7});
      return;
    default: return sketch.text("?", {}, 15, colour, 0.5);
  }
}

void sketch_scrubber(Sketch& sketch, const Layout& layout, const Transport& transport,
                     bool hovered) {
  const double length = layout.scrubber.size().x / layout.scale;
  const auto place = [&](std::int64_t frame) {
    const auto span = static_cast<double>(transport.last - transport.first);
    return span > 0
               ? std::clamp(static_cast<double>(frame - transport.first) / span, 0.0, 1.0) * length
               : 0;
  };
  const auto track = [&](double end, Colour colour) { sketch.box({{0, -2}, {end, 2}}, 2, colour); };
  sketch.move_to({layout.scrubber.low.x, layout.scrubber.centre().y}, layout.scale);
  track(length, theme::wash);
  if (transport.last <= transport.first) return;
  track(place(transport.made), theme::wash);
  track(place(transport.frame()), theme::accent);
  for (const std::int64_t end : transport.slide_ends)
    sketch.box({{place(end) - 1, -5}, {place(end) + 1, 5}}, 1, theme::faint_ink);
  sketch.circle({place(transport.position), 0}, hovered ? 7 : 5.5, theme::accent);
}

void sketch_readout(Sketch& sketch, const Layout& layout, const Transport& transport, double rate) {
  const double seconds =
      static_cast<double>(std::max<std::int64_t>(transport.frame() - 1, 0)) / rate;
  const auto hundredths = std::llround(seconds * 100);
  const std::string time =
      fmt::format("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100);
  const std::string total = fmt::format(" / {}", transport.last);
  sketch.move_to({layout.readout_right, layout.buttons[0].box.centre().y}, layout.scale);
  sketch.text(time, {}, theme::text_size, theme::faint_ink, 1);
  const double right = -sketch.width_of(time, theme::text_size) - 14;
  sketch.text(total, {right, 0}, theme::text_size, theme::faint_ink, 1);
  sketch.text(std::to_string(transport.frame()),
              {right - sketch.width_of(total, theme::text_size), 0}, theme::text_size, theme::ink,
              1);
}

void sketch_tip(Sketch& sketch, const Layout& layout, const Layout::Button& button) {
  const auto* shortcut = std::ranges::find(shortcuts, button.control, &Shortcut::control);
  const std::string tip = shortcut == shortcuts.end()
                              ? "speed  (- and +)"
                              : fmt::format("{}  ({})", shortcut->meaning, shortcut->cap);
  const double half = sketch.width_of(tip, 11) / 2 + 8;
  const double margin = (half + 4) * layout.scale;
  sketch.move_to({std::max(margin, std::min(button.box.centre().x, layout.window.width - margin)),
                  layout.bar.low.y - 16 * layout.scale},
                 layout.scale);
  sketch.box({{-half, -11}, {half, 11}}, 5, theme::panel, theme::wash);
  sketch.text(tip, {}, 11, theme::ink, 0.5);
}

}  // namespace

void sketch_bar(Sketch& sketch, const Layout& layout, const Transport& transport, double rate,
                const std::optional<Pointer>& pointer) {
  const auto hovered = [&](const Box& box) { return pointer && contains(box, pointer->pixel); };
  sketch.move_to({}, 1);
  sketch.box(layout.bar, 0, theme::bar);
  sketch.box({layout.bar.low, {layout.bar.high.x, layout.bar.low.y + 1}}, 0, theme::wash);
  sketch_scrubber(sketch, layout, transport, hovered(layout.scrubber));
  sketch_readout(sketch, layout, transport, rate);
  for (const Layout::Button& button : layout.buttons) {
    const Point half = button.box.size() * (0.5 / layout.scale);
    const bool lit = hovered(button.box) || button.control == Control::Play;
    sketch.move_to(button.box.centre(), layout.scale);
    if (hovered(button.box) && button.control != Control::Play)
      sketch.box({half * -1, half}, 6, theme::wash);
    sketch_icon(sketch, button.control, transport,
                transport.is_on(button.control) ? theme::accent
                : lit                           ? theme::ink
                                                : theme::faint_ink);
    if (hovered(button.box)) sketch_tip(sketch, layout, button);
  }
}

}  // namespace appl::cli
