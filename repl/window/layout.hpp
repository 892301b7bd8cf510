#pragma once

#include <appl/frame.hpp>

#include "window/transport.hpp"

namespace appl::cli {

/// Where things stand in the window, in pixels from its top left.
struct Layout {
  static constexpr int bar_height = 56;  ///< At a scale of 1.

  struct Button {
    Control control;
    Box box;
  };

  Layout() = default;
  Layout(CanvasSize own_window, double own_scale, CanvasSize film, bool bare);

  [[nodiscard]] CanvasSize canvas_size() const;
  /// From screen units.
  [[nodiscard]] Transform to_pixels() const;
  [[nodiscard]] Point to_screen(Point pixel) const;
  [[nodiscard]] std::optional<Control> control_at(Point pixel) const;

  CanvasSize window{};
  double scale = 1;
  Box canvas{};
  Box bar{};
  Box scrubber{};  ///< All that can be clicked; its track runs along the middle.
  std::vector<Button> buttons{};
  double readout_right = 0;
};

bool contains(const Box& box, Point point);

}  // namespace appl::cli
