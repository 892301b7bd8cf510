#pragma once

#include "runtime/frame/lens.hpp"

/// A card is a flat picture in a space that costs more to draw than its pixels cost to move.
namespace appl {

bool is_costly(std::span<const Node> nodes);

/// Where a card's plane lies on a screen.
class Pose {
public:
  Pose() = default;
  /// The transform leads from the view.
  Pose(const Lens& lens, const Prop& prop, const Transform& to_screen);
  bool operator==(const Pose&) const = default;

  [[nodiscard]] Point operator()(Point own) const;
  /// The corners of what lies within a window, in the card's coordinates. There are none if it is
  /// too near, or seen too nearly edge on, for an image of it to serve.
  [[nodiscard]] std::vector<Point> corners_within(const Box& window) const;
  /// A box within the window that holds all that it draws there.
  [[nodiscard]] Box box_within(const Box& window) const;
  /// From this screen's x, y and 1 to an x and y on the other's, which are to be divided by the z.
  [[nodiscard]] Placing onto(const Pose& other) const { return other.map_ * undone(map_); }

private:
  Placing map_;
  Point low_, high_;
  double overhang_ = 0;  ///< Of its strokes, which do not lie flat.
  double least_divisor_ = 0;
  bool is_edge_on_ = true;
};

/// How a card has moved on the screen, at worst.
struct Drift {
  Drift(const Pose& then, const Pose& now, std::span<const Point> corners);

  /// Whether pixels that were drawn then are still sharp.
  [[nodiscard]] bool is_slight() const;
  /// Both take the length of a pixel.
  [[nodiscard]] bool is_shift(double pixel) const;
  [[nodiscard]] bool is_whole_shift(double pixel) const;

  Point shift;
  double bend = 0;    ///< How far a corner is from where that would take it.
  double strain = 0;  ///< The share by which a short length has grown or shrunk.
  Box was;            ///< Where the corners were.
};

/// From a flat prop to the view, if it faces the eye squarely and can be drawn just as it is
/// outside.
std::optional<Transform> square_on_placing(const Prop& prop, const Lens& lens);

/// A card's prop as it was.
Prop as_it_was(Prop prop, const Snapshot& snapshot);

/// Nodes that draw a card as a view shows it, at least within a window.
std::vector<Node> projected(const Prop& prop, const View& view, const Box& window);

}  // namespace appl
