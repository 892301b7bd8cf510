#include <fmt/format.h>

#include <cmath>
#include <sstream>

#include "window/chrome.hpp"

namespace appl::cli {
namespace {

/// In a grey that shows on any background.
void sketch_grid(Sketch& sketch, const Layout& layout) {
  const auto grey = [](float alpha) { return Colour{0.5F, 0.56F, 0.68F, alpha}; };
  const Box& canvas = layout.canvas;
  const Transform to_pixels = layout.to_pixels();
  const int reach = static_cast<int>(std::min(10 * canvas.size().x / canvas.size().y, 200.0));
  const double thickness = std::floor(layout.scale);
  const auto sharp = [&](double pixel) { return std::floor(pixel) + std::fmod(thickness, 2) / 2; };
  sketch.move_to({}, 1);
  for (int tenths = -std::max(reach, 10); tenths <= std::max(reach, 10); ++tenths) {
    const Point at = to_pixels({tenths / 10.0, tenths / 10.0});
    const Colour colour = grey(tenths == 0 ? 0.75F : tenths % 5 == 0 ? 0.4F : 0.16F);
    const auto label = [&](Point place) {
      if (tenths % 5 == 0)
        sketch.text(fmt::format("{}", tenths / 10.0), place + Point{4, 9} * layout.scale,
                    10 * layout.scale, grey(1));
    };
    if (std::abs(tenths) <= reach) {
      sketch.line({{sharp(at.x), canvas.low.y}, {sharp(at.x), canvas.high.y}}, colour, thickness);
      if (at.x + 30 * layout.scale < canvas.high.x) label({at.x, canvas.centre().y});
    }
    if (std::abs(tenths) < 10) {
      sketch.line({{canvas.low.x, sharp(at.y)}, {canvas.high.x, sharp(at.y)}}, colour, thickness);
      if (tenths != 0) label({canvas.centre().x, at.y});
    }
  }
}

/// A point gets a ring, and anything else a box.
void sketch_targets(Sketch& sketch, const Layout& layout, const std::vector<Box>& targets) {
  const Transform to_pixels = layout.to_pixels();
  sketch.move_to({}, 1);
  for (const Box& target : targets) {
    if (target.empty()) continue;
    const bool point = target.size() == Point{};
    const double margin = (point ? 9 : 4) * layout.scale;
    Box box;
    for (const Point corner : {target.low, target.high}) box.include(to_pixels(corner));
    Colour colour = theme::accent;
    colour.alpha = point ? 1 : 0.55F;
    sketch.box({box.low - Point{margin, margin}, box.high + Point{margin, margin}}, margin,
               Sketch::clear, colour, (point ? 2 : 1) * layout.scale);
  }
}

/// `at` is the middle of its left side, unless that would put it outside the window.
void sketch_tag(Sketch& sketch, const Layout& layout, const std::string& words, Point at,
                Colour colour) {
  const double width = sketch.width_of(words, theme::text_size) + 20;
  at.x = std::max(0.0, std::min(at.x, layout.window.width - (width + 4) * layout.scale));
  at.y = std::min(at.y, layout.bar.low.y - 16 * layout.scale);
  sketch.move_to(at, layout.scale);
  sketch.box({{0, -12}, {width, 12}}, 12, theme::panel, theme::wash);
  sketch.text(words, {10, 0}, theme::text_size, colour);
}

/// Its first line, folded to the window's width. The terminal has the rest.
void sketch_error(Sketch& sketch, const Layout& layout, const std::string& error) {
  constexpr std::size_t most_lines = 4;
  const double width = layout.window.width / layout.scale;
  std::vector<std::string> lines{""};
  std::istringstream words(error.substr(0, error.find('\n')));
  for (std::string word; words >> word;) {
    if (!lines.back().empty() &&
        sketch.width_of(lines.back() + word, theme::text_size) > width - 24)
      lines.emplace_back();
    lines.back() += word + " ";
  }
  lines.resize(std::min(lines.size(), most_lines));
  sketch.move_to({}, layout.scale);
  sketch.box({{}, {width, 12 + 18 * static_cast<double>(lines.size())}}, 0, theme::alarm);
  double y = -3;
  for (const std::string& line : lines)
    sketch.text(line, {12, y += 18}, theme::text_size, {1, 1, 1});
}

void sketch_keys(Sketch& sketch, const Layout& layout) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 12> others{
      {{"Esc", "close the window"},
       {"Ctrl", "with any of these, if"},
       {"", "the script uses the key"},
       {"", ""},
       {"Mouse", "STYLUS"},
       {"Enter", "STYLUSOFF"},
       {"Wheel", "KNOB 1"},
       {"0 - 9", "BUTTON 0 to 9"},
       {"F1 - F12", "TOG 1 to 12"},
       {"", ""},
       {"Drag", "go round a space"},
       {"Wheel", "go nearer to it"}}};
  constexpr Point half{230, 20.0 * shortcuts.size() / 2 + 16};
  const Point room{layout.window.width / 2.0, layout.bar.low.y / 2};
  sketch.move_to(room, std::min({layout.scale, room.x / (half.x + 8), room.y / (half.y + 8)}));
  sketch.box({half * -1, half}, 10, theme::panel, theme::wash);
  Point at{-half.x + 66, -half.y + 6};
  const auto row = [&](std::string_view cap, std::string_view meaning) {
    at.y += 20;
    sketch.text(std::string(cap), at, theme::text_size, theme::accent, 1);
    sketch.text(std::string(meaning), at + Point{12, 0}, theme::text_size, theme::ink);
  };
  for (const Shortcut& shortcut : shortcuts) row(shortcut.cap, shortcut.meaning);
  at = {56, -half.y + 6};
  for (const auto& [cap, meaning] : others) row(cap, meaning);
}

}  // namespace

void sketch_aids(Sketch& sketch, const Layout& layout, const Transport& transport,
                 const Notices& notices, const std::optional<Pointer>& pointer) {
  if (transport.grid) sketch_grid(sketch, layout);
  if (notices.targets) sketch_targets(sketch, layout, *notices.targets);
  if (!notices.request.empty())
    sketch_tag(sketch, layout, notices.request, Point{10, 22} * layout.scale, theme::accent);
  if (notices.request.empty() && notices.is_roaming)
    sketch_tag(sketch, layout, "Your view: E prints it, F returns", Point{10, 22} * layout.scale,
               theme::faint_ink);
  if (!notices.error.empty()) sketch_error(sketch, layout, notices.error);
  if (transport.pointer && pointer && contains(layout.canvas, pointer->pixel)) {
    const Point place = layout.to_screen(pointer->pixel);
    const std::string words = fmt::format("{:.2f}, {:.2f}{}{}", place.x, place.y,
                                          pointer->over.empty() ? "" : "   ", pointer->over);
    sketch_tag(sketch, layout, words, pointer->pixel + Point{14, 24} * layout.scale, theme::ink);
  }
  if (transport.keys) sketch_keys(sketch, layout);
}

}  // namespace appl::cli
