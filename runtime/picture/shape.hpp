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

/// A dot or a streak, of which there are too many for each to be a picture.
struct Speck {
  Point at;
  Point tail;  ///< From there.
  Colour colour;
  float radius;
  std::uint32_t serial;
};

struct Group {
  /// Text that has been taken apart is a group of lines, of words, of letters. A sound is an
  /// empty group, whose text names its file. The members of a mosaic meet edge to edge.
  enum class Form : std::uint8_t { Plain, Text, Line, Word, Formula, Sound, Mosaic };
  Form form = Form::Plain;
  std::string text{};
  double font_size = 0;  ///< At a scale of 1.
  /// Drawn as they are, behind its members: the last sight of a scene.
  std::shared_ptr<const std::vector<Node>> frozen{};
  std::shared_ptr<const std::vector<Speck>> specks{};
};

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
  std::shared_ptr<const Bitmap> image{};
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
  double corner = 0;
  std::vector<std::size_t> breaks{};  ///< The points before which the pen is lifted, rising.
};

struct Freeform {
  std::shared_ptr<const Path> path;
  std::string symbol{};  ///< If it is a letter, or a glyph of a formula.
};

struct Lettering {
  static constexpr double first_size = 0.15;

  TextRequest request{};
  double size = first_size;
  double wrap_width = 0;
  std::shared_ptr<const TextOutline> shaped{};  ///< Kept while the request stays the same.
};

using Shape = std::variant<Dot, Collection, Group, Circle, Ellipse, Rectangle, Arc, Star, Polyline,
                           Freeform, Lettering>;

/// The styles that few pictures have.
struct Finish {
  enum class Heads : std::uint8_t { None, End, Start, Both };
  /// While WRITE is under way, this many letters are partly drawn.
  static constexpr double letters_at_once = 4;

  std::optional<Heads> heads{};  ///< Unless set, an arrow has one at its end.
  double head_size = 1;
  bool even_odd = false;
  std::optional<double> written{};  ///< How many letters WRITE has begun.

  Blend blend = Blend::Normal;
  double blur = 0;
  Colour shadow{0, 0, 0, 0};
  Point shadow_offset{0.015, -0.015};
  double shadow_blur = 0.015;
  double depth = 0;

  bool operator==(const Finish&) const = default;
};

/// What scripts and saved data call the values of these enums.
constexpr std::string_view cap_names = "butt round square";
constexpr std::string_view join_names = "miter round bevel";
constexpr std::string_view head_names = "none end start both";
constexpr std::string_view blend_names =
    "normal multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light "
    "difference exclusion hue saturation color luminosity add";

/// Of a part of a style that is shared, and null while it is as it starts.
template <typename Part>
const Part& settings(const std::shared_ptr<const Part>& part) {
  static const Part plain;
  return part ? *part : plain;
}

template <typename Part, typename Field>
void change_setting(std::shared_ptr<const Part>& part, Field Part::*field,
                    std::type_identity_t<Field> value) {
  Part changed = settings(part);
  changed.*field = std::move(value);
  part = changed == Part{} ? nullptr : std::make_shared<const Part>(std::move(changed));
}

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
  std::shared_ptr<const Pen> pen{};
  std::shared_ptr<const Finish> finish{};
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
