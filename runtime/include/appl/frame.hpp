#pragma once

#include <appl/geometry.hpp>
#include <memory>
#include <span>

namespace appl {

/// sRGB, from 0 to 1, not premultiplied.
struct Colour {
  float red = 0, green = 0, blue = 0, alpha = 1;
  bool operator==(const Colour&) const = default;
};

/// Evenly spaced colours across a shape's bounds: along `angle`, or outward from their centre.
struct Gradient {
  std::vector<Colour> colours;
  double angle = 0;
  bool radial = false;
};

struct Paint {
  Colour colour{0, 0, 0, 0};  ///< With a gradient, this multiplies its colours.
  std::shared_ptr<const Gradient> gradient{};

  bool operator==(const Paint&) const = default;
  [[nodiscard]] bool visible() const { return colour.alpha > 0; }
};

/// A shape, or a group of the nodes that follow it. Joins and caps are round.
struct Node {
  std::uint64_t id = 0;   ///< The same for one picture in every frame.
  Transform transform{};  ///< From its own coordinates to its group's, or the screen's.
  float opacity = 1;      ///< Of the node as a whole.

  bool is_group = false;
  std::uint32_t descendants = 0;

  /// A shape without a path is a circle of `radius` about its origin. A group's path clips it.
  std::shared_ptr<const Path> path{};
  double radius = 0;

  Paint fill{};
  Paint stroke{};
  double thickness = 0;
  std::shared_ptr<const std::vector<double>> dashes{};

  /// A picture may need up to four nodes, which all give its number.
  [[nodiscard]] std::uint64_t picture() const { return id / 4; }
};

struct CanvasSize {
  int width = 1920;
  int height = 1080;
  bool operator==(const CanvasSize&) const = default;
};

/// All that is needed to draw one frame of a film, on any thread. Unchanged paths are shared with
/// the frames before.
struct Frame {
  std::int64_t number = 1;  ///< In the film, from 1.
  CanvasSize size{};
  double rate = 24;  ///< Frames a second.
  Colour background{};
  std::vector<Node> nodes{};    ///< In the order of drawing.
  std::vector<Node> overlay{};  ///< Tools, which a window shows on top and no film has.
};

/// Whether they draw the same, whatever their ids and whether or not they share their paths.
bool look_alike(std::span<const Node> some, std::span<const Node> others);
bool look_alike(const Frame& one, const Frame& other);

/// The number of the frontmost picture within `reach` of a place, or 0.
std::uint64_t picture_at(const Frame& frame, Point place, double reach);

}  // namespace appl
