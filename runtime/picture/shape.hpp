#pragma once

#include <appl/frame.hpp>
#include <appl/host.hpp>
#include <numbers>
#include <optional>
#include <variant>

/// What a picture is, in its own coordinates.
namespace appl::vm {

struct Dot {};
struct Collection {};
struct Group {};

struct Circle {
  double radius = 0.1;
};

struct Ellipse {
  double width = 0.4;
  double height = 0.2;
};

struct Rectangle {
  double width = 0.2;
  double height = 0.2;
  double corner = 0;
};

struct Arc {
  double radius = 0.1;
  double start = 0;
  double end = std::numbers::pi;
};

struct Star {
  static constexpr double most_tips = 10'000;  ///< More would be finer than any canvas.

  double radius = 0.1;
  std::optional<double> inner_radius{};  ///< Unless set, that of a regular five-pointed star.
  double tips = 5;

  [[nodiscard]] double inner() const {
    return inner_radius.value_or(radius * (2 - std::numbers::phi));
  }
};

/// A line, arrow, curve or polygon. If its picture has a source, that gives the points.
struct Polyline {
  enum class Form : std::uint8_t { Line, Arrow, Curve, Polygon };
  Form form = Form::Line;
  std::vector<Point> points{};
  double smoothness = 0;
};

struct Freeform {
  std::shared_ptr<const Path> path;
};

struct Lettering {
  TextRequest request{};
  double size = 0.15;
  std::shared_ptr<const TextOutline> shaped{};  ///< Kept while only the size changes.
};

using Shape = std::variant<Dot, Collection, Group, Circle, Ellipse, Rectangle, Arc, Star, Polyline,
                           Freeform, Lettering>;

struct Style {
  Paint fill{};
  Paint stroke{};
  double thickness = 0.01;
  double opacity = 1;
  double intensity = 1;
  double trim_start = 0;
  double trim_end = 1;
  double layer = 0;
  double drawn = 1;  ///< How far DRAW has got.
  std::shared_ptr<const std::vector<double>> dashes{};
};

/// Where a picture is, measured from its origin.
struct Placement {
  Point at{};
  double angle = 0;
  double scale = 1;
};

/// Which point of a picture its X and Y place.
struct Anchoring {
  enum class By : std::uint8_t { Nature, Bounds, Offset };
  By by = By::Nature;
  Point point{};  ///< From -1 to 1 across its bounds, or in its own coordinates.
};

}  // namespace appl::vm
