#pragma once

#include <appl/geometry.hpp>
#include <appl/sound.hpp>
#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>

namespace appl {

/// sRGB, from 0 to 1, not premultiplied.
struct Colour {
  float red = 0, green = 0, blue = 0, alpha = 1;
  bool operator==(const Colour&) const = default;
};

struct Paint;
struct Shader;

/// A shader, which shader.hpp describes, or none. Two are equal if they do the same.
struct Shading {
  std::shared_ptr<const Shader> shader{};

  explicit operator bool() const { return shader != nullptr; }
  bool operator==(const Shading& other) const;
};

/// Colours across a shape's bounds: along `angle`, or outward from their centre.
struct Gradient {
  enum class Spread : std::uint8_t { Pad, Repeat, Reflect };

  std::vector<Colour> colours;
  double angle = 0;
  bool radial = false;
  std::vector<double> stops{};  ///< Of the colours, rising from 0 to 1. With none they are even.
  /// In place of the bounds: takes the line from 0,0 to 1,0, or the unit circle, onto the shape.
  std::optional<Transform> placing{};
  Point focus{};  ///< Where a radial one starts, within the unit circle.
  Spread spread = Spread::Pad;

  /// With one, that gives the colours, and `placing` leads from its places to the shape's.
  Shading shading{};
  /// While a shader is changing into another paint, or from one: that, and how much of it shows.
  std::shared_ptr<const Paint> other{};
  double share_of_other = 0;

  bool operator==(const Gradient&) const = default;
};

struct Paint {
  Colour colour{0, 0, 0, 0};  ///< With a gradient, this multiplies its colours.
  std::shared_ptr<const Gradient> gradient{};

  bool operator==(const Paint&) const = default;
  [[nodiscard]] bool visible() const { return colour.alpha > 0; }
};

/// How an outline is stroked.
struct Pen {
  enum class Cap : std::uint8_t { Butt, Round, Square };
  enum class Join : std::uint8_t { Miter, Round, Bevel };

  Cap cap = Cap::Round;
  Join join = Join::Round;
  double miter_limit = 4;
  std::vector<double> dashes{};
  double dash_offset = 0;
  Transform nib{};  ///< Squashes the round tip, and the dashes with it.

  bool operator==(const Pen&) const = default;
};

/// The modes of CSS, and addition.
enum class Blend : std::uint8_t {
  Normal,
  Multiply,
  Screen,
  Overlay,
  Darken,
  Lighten,
  ColourDodge,
  ColourBurn,
  HardLight,
  SoftLight,
  Difference,
  Exclusion,
  Hue,
  Saturation,
  Colour,
  Luminosity,
  Add,
};

/// What is done to a group once it has been drawn as one.
struct Effects {
  Blend blend = Blend::Normal;
  double blur = 0;               ///< A Gaussian's standard deviation.
  std::optional<Colour> tint{};  ///< Replaces its colours, as for a shadow.
  bool matted =
      false;           ///< Its first member is not drawn; the others show as far as that is opaque.
  bool tiled = false;  ///< Its members meet edge to edge, and no seam may show between them.
  bool by_luminance = false;  ///< Its matte counts as far as it is bright, and not only opaque.
  bool isolated = false;      ///< Its members blend with each other, and not with what is behind.
  /// A blur may be wider one way. It is whole along this angle, and this share of that across it.
  double blur_angle = 0;
  double blur_across = 1;
  Shading filter{};            ///< It comes before the rest.
  Transform filter_placing{};  ///< From the filter's places to the group's.

  bool operator==(const Effects&) const = default;
};

struct CanvasSize {
  int width = 1920;
  int height = 1080;
  bool operator==(const CanvasSize&) const = default;
};

struct Bitmap {
  CanvasSize size{};
  std::vector<std::uint32_t> pixels{};   ///< Premultiplied 0xAARRGGBB, in rows from the top.
  std::shared_ptr<const Bitmap> half{};  ///< The same at half the size, down to one pixel.
  std::string
      file{};  ///< Any PNG or JPEG that it came from, without its place, time or other notes.
  bool corrected =
      false;  ///< The pixels have been turned upright or into sRGB, and the file has not.
  std::uint64_t digest = 0;  ///< Of the file, or else of the pixels.

  /// In place of `pixels`, for a plate: blue, green, red and alpha in 16 bits, premultiplied.
  std::vector<std::uint16_t> deep{};

  /// The other frames of an animated image, which starts again after `period`. Times are seconds.
  struct Later {
    double start;
    std::shared_ptr<const Bitmap> bitmap;
  };
  std::vector<Later> later{};
  double period = 0;
};

struct Space;

/// A shape, or a group of the nodes that follow it.
struct Node {
  std::uint64_t id = 0;   ///< The same for one picture in every frame.
  Transform transform{};  ///< From its own coordinates to its group's, or the screen's.
  float opacity = 1;      ///< Of the node as a whole.
  std::uint32_t descendants = 0;
  bool is_group = false;
  bool is_background = false;  ///< That of an earlier scene, in a transition.
  bool even_odd = false;       ///< The rule that fills its path, in place of the non-zero rule.
  bool sharp = false;          ///< Its image's pixels are squares, and are not smoothed.

  /// A shape without a path is a circle of `radius` about its origin. A group's path clips it.
  std::shared_ptr<const Path> path{};
  double radius = 0;

  Paint fill{};
  Paint stroke{};
  double thickness = 0;
  std::shared_ptr<const Pen> pen{};          ///< Null for a round and solid one.
  std::shared_ptr<const Bitmap> image{};     ///< Fills the path's bounds, times the fill's colour.
  std::shared_ptr<const Effects> effects{};  ///< Only a group has any.
  /// A view of three dimensions, in space.hpp. The path is then only a box round it.
  std::shared_ptr<const Space> space{};

  /// A picture may need many nodes, which differ in the low bits of their ids, and give its number.
  static constexpr int part_bits = 24;
  [[nodiscard]] std::uint64_t picture() const { return id >> part_bits; }
};

/// What was spared in making a frame.
struct Tally {
  std::int64_t parts_drawn = 0;
  std::int64_t parts_left_out = 0;  ///< Not counting their members, which are never looked at.
  /// The cards that are as they were, shifted, warped, and drawn afresh.
  std::array<std::int64_t, 4> orders{};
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
  /// For motion blur: the transform that each node had when the shutter opened. Empty if none.
  std::vector<Transform> earlier{};
  /// Likewise the space that each node had, if any has changed; else null.
  std::vector<std::shared_ptr<const Space>> earlier_spaces{};
  std::vector<Voice> voices{};
  std::vector<Caption> captions{};  ///< Those that are showing.
  Tally tally{};
};

/// Whether they draw the same, whatever their ids and whether or not they share their paths.
bool look_alike(std::span<const Node> some, std::span<const Node> others);
bool look_alike(const Frame& one, const Frame& other);

/// For drawing it transparent. Most frames are given back as they are.
std::shared_ptr<const Frame> without_old_backgrounds(std::shared_ptr<const Frame> frame);

/// Of all that its pixels depend on, so equal for frames that look alike.
std::uint64_t fingerprint(const Frame& frame);

/// The number of the frontmost picture within `reach` of a place, or 0.
std::uint64_t picture_at(const Frame& frame, Point place, double reach);

}  // namespace appl
