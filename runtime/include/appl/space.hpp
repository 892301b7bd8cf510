#pragma once

#include <appl/frame.hpp>
#include <array>

/// What a frame holds of three dimensions. x is right, y is up, and z is toward the viewer.
namespace appl {

struct Triple {
  double x = 0, y = 0, z = 0;

  bool operator==(const Triple&) const = default;
  Triple operator+(Triple other) const { return {x + other.x, y + other.y, z + other.z}; }
  Triple operator-(Triple other) const { return {x - other.x, y - other.y, z - other.z}; }
  Triple operator*(double factor) const { return {x * factor, y * factor, z * factor}; }
};

/// Where the three axes and the origin go.
struct Placing {
  Triple x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1}, at{};

  bool operator==(const Placing&) const = default;
  [[nodiscard]] Triple direction(Triple way) const { return x * way.x + y * way.y + z * way.z; }
  Triple operator()(Triple place) const { return direction(place) + at; }
  /// `inner` first, then this.
  Placing operator*(const Placing& inner) const {
    return {direction(inner.x), direction(inner.y), direction(inner.z), (*this)(inner.at)};
  }
};

/// A box with its sides along the axes. It starts empty.
struct Extent {
  Triple low{Box::far, Box::far, Box::far};
  Triple high{-Box::far, -Box::far, -Box::far};

  [[nodiscard]] bool empty() const { return low.x > high.x; }
  [[nodiscard]] Triple size() const { return empty() ? Triple{} : high - low; }
  [[nodiscard]] Triple centre() const { return empty() ? Triple{} : (low + high) * 0.5; }
  void include(Triple p) {
    low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
    high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
  }
};

/// Triangles and lines. Frames share it for as long as it does not change.
struct Mesh {
  using Vector = std::array<float, 3>;
  using Face = std::array<std::uint32_t, 3>;
  enum class Wrap : std::uint8_t { Repeat, Clamp, Mirror };
  using Wraps = std::array<Wrap, 2>;
  static constexpr std::uint32_t pen_up = UINT32_MAX;

  std::vector<Vector> points{};
  /// Each of these three is empty, or has one for each point.
  std::vector<Vector> normals{};  ///< Toward the side from which the faces run anticlockwise.
  std::vector<std::array<float, 2>> uvs{};  ///< Places on a texture, from its bottom left to 1,1.
  std::vector<Colour> colours{};

  std::vector<Face> faces{};
  std::vector<std::uint32_t> lines{};  ///< Runs of points, each ended by `pen_up`.
  std::uint32_t creases = 0;  ///< So many of those, at the start, are sharp edges and borders.

  Wraps wraps{};              ///< How a prop's image goes on past its edges: across, and up.
  bool is_one_sided = false;  ///< A face shows only from where it runs anticlockwise.
  bool mixes_light = false;   ///< Its colours blend as light does, and not as numbers of sRGB.

  Extent extent{};
  double radius = 0;            ///< About the centre of that.
  bool is_translucent = false;  ///< Some of its colours are.
  std::uint64_t digest = 0;
};

/// The coarse shape of a land: rows of heights from the least z, 2^level + 1 each way.
struct Relief {
  int level = 0;
  std::vector<float> heights{};

  float low = 0, high = 0;
  /// For each level up to its own, how far the heights may pass those that are known there.
  std::vector<float> strays{};
  std::uint64_t digest = 0;
};

/// Heights over x and z from -0.5 to 0.5, which are worked out as finely as a view needs them.
struct Land {
  std::shared_ptr<const Relief> relief{};
  std::uint32_t seed = 0;
  double bump = 0;  ///< The most that chance adds at the first level below the relief's.
  double gain = 0;  ///< What is left of that at each next one.
  int most_levels = 0;
  double facet_size = 4;  ///< In pixels. At 0 it is divided as far as it may be.
  double water = -Box::far;

  double low = 0, high = 0;       ///< Very nearly.
  Triple size{1, 1, 1};           ///< Its true proportions, for slopes.
  std::vector<Colour> colours{};  ///< From the shore to the summit. They multiply the fill.
  Colour cliff_colour{0, 0, 0, 0};
  double steepness = 0;  ///< The angle at which cliffs begin.
  Colour water_colour{};
};

struct Snapshot;

/// One thing in a space: a mesh, or else a flat picture in its own plane z = 0.
struct Prop {
  enum class Shading : std::uint8_t { Smooth, Flat, None };

  std::uint64_t picture = 0;
  Placing placing{};
  float opacity = 1;
  bool faces_eye = false;        ///< Its axes are measured along the view's.
  bool fixed_thickness = false;  ///< Its lines are as thick as they would be at the target.
  double pen_scale = 1;
  std::uint64_t part = 0;  ///< If the picture is an instance, the one that it shows here.

  std::shared_ptr<const Mesh> mesh{};
  /// The mesh's colours multiply the fill, or the stroke if it has no faces.
  Colour fill{0, 0, 0, 0};
  Colour stroke{0, 0, 0, 0};
  double thickness = 0;
  std::shared_ptr<const Pen> pen{};  ///< Its joins are always round.
  bool is_outlined =
      false;  ///< Its creases and its silhouette are stroked, in place of all its lines.
  Shading shading = Shading::Smooth;
  double shine = 0;
  double first_share = 0, last_share = 1;  ///< Of its faces, and of its lines, that are drawn.
  std::shared_ptr<const Bitmap> image{};   ///< It multiplies the fill.
  bool image_has_alpha = false;

  /// The flat picture; or for a mesh, one that is laid over its fill, from 0,0 to 1,1.
  std::vector<Node> nodes{};
  Box area{};  ///< Of the nodes.

  std::shared_ptr<const Land> land{};  ///< It is drawn in place of the mesh, which is a rough copy.
  /// Pixels of the flat picture as it was seen then will do, if they are near enough.
  std::shared_ptr<const Snapshot> snapshot{};
};

struct View {
  Triple eye{0, 0, 4};
  Triple target{};
  double field = 0.4899573262537283;  ///< Vertical. This is 2 high at a distance of 4.
  double roll = 0;
  double perspective = 1;  ///< At 0 the rays are parallel. What is at the target keeps its size.
  Transform matrix{};      ///< Stretches what is seen, but for the pens.

  bool operator==(const View&) const = default;
};

/// How a flat picture in a space was seen when it was last drawn afresh.
struct Snapshot {
  View view{};
  Placing placing{};
  double pen_scale = 1;
  Transform to_screen{};  ///< From the view.
  Box box{};              ///< The part of the screen that its pixels cover.
};

struct Light {
  Triple place{};  ///< Or the way toward it.
  Triple power{};  ///< Of red, green and blue, which add up.
  bool is_distant = true;
  bool follows_eye = false;  ///< Its direction is measured along the view's axes.
  bool casts = false;
  double falloff = 0;  ///< At a distance d it gives 1/(1 + falloff d²) of its power.

  bool operator==(const Light&) const = default;
};

struct Space {
  View view{};
  std::vector<Light> lights{};
  double ambient = 0;
  double fog = 0;                 ///< At a distance d, e^(-fog d) of a colour is left.
  Colour fog_colour{0, 0, 0, 0};  ///< If it is clear, things fade into what is behind the space.
  std::vector<Prop> props{};      ///< Where two are equally near, the later shows.
  bool shows_facets = false;      ///< Each has a colour of its own.
  bool has_cards = true;          ///< Costly flat pictures are drawn to images first.
};

/// The node with this space, and with a path that holds all that it draws.
Node showing(Node node, Space space);

/// The squares of land and the triangles of other solids that are within the frame's sides.
std::int64_t count_facets(const Frame& frame);

/// The eye swings round the target, to the right and upward. It stops short of the poles.
View orbited(View view, double round, double upward);

}  // namespace appl
