#pragma once

#include <deque>
#include <map>

#include "runtime/render/space/card_images.hpp"
#include "runtime/render/space/ground.hpp"

namespace appl::render::space {

/// What drawing spaces keeps from one frame to the next.
struct Store {
  Textures textures;
  CardImages cards;
};

/// A mesh's faces, ready to be drawn.
struct Body {
  const Mesh* mesh;
  std::span<const Mesh::Face> faces;
  const Prop* prop;
  Colour fill;
  float opacity;
  Prop::Shading shading;
  const Bitmap* decal = nullptr;
  std::uint32_t plane = 0;  ///< The same for flat things that lie in one; else 0.
  float shine = 0;
  bool shows_faces = false;

  bool is_smooth = false;        ///< Faces that share a corner have the same colour there.
  std::uint32_t first_face = 0;  ///< Those of all the bodies are numbered as one run.
  const Projection* projection = nullptr;
  std::array<Mesh::Vector, 3> to_normal{};  ///< Columns. It gives the side that is toward the eye,
                                            ///< if that runs anticlockwise in pixels.
  Mesh::Vector light{};                     ///< The share of each that its fill gives back.
};

/// A straight piece of a line. Its ends are round, unless they are cut square.
struct Thread {
  std::array<Vertex, 2> ends;
  std::array<float, 2> radii;
  std::array<Colour, 2> colours;
  std::array<bool, 2> is_square;
  std::uint32_t line;  ///< The same for pieces whose ink must not count twice where they overlap.
  std::uint32_t plane;
};

/// Flat things that the flat renderer can draw, with the nearness of their plane.
struct Sheet {
  std::span<const Node> nodes;
  Transform to_pixels;
  Box box;
  float opacity;
  Triple slope;  ///< Its product with a pixel's x, y and 1 is the nearness there.
  float farthest, nearest;
  std::uint32_t plane;
  bool is_first = false;  ///< Nothing in its plane comes before it.
  Lookup card{};          ///< If it has an image, that takes the place of its nodes.
};

/// All that a space draws, among the pixels, and sorted by the strips that it reaches.
class Cast {
public:
  enum class Kind : std::uint8_t { Face, Piece, Thread, Sheet };
  /// A kind, and a place among those of that kind.
  struct Entry {
    Entry(Kind kind, std::size_t index)
        : bits_(static_cast<std::uint32_t>(index << 2) | static_cast<std::uint32_t>(kind)) {}
    [[nodiscard]] Kind kind() const { return static_cast<Kind>(bits_ & 3); }
    [[nodiscard]] std::uint32_t index() const { return bits_ >> 2; }

  private:
    std::uint32_t bits_;
  };
  /// Of a face that had to be cut.
  struct Piece {
    std::array<Vertex, 3> corners;
    std::uint32_t face;
  };
  struct Bin {
    std::vector<Entry> opaque, clear;
    std::vector<std::uint32_t> turfs;
    Range columns;
  };

  void gather(const Space& space, const Camera& camera, Store& store, const DrawFlat& draw);

  /// `hint` is the likeliest answer.
  [[nodiscard]] const Body& body_of(std::uint32_t face, const Body* hint) const {
    if (hint && face - hint->first_face < hint->faces.size()) return *hint;
    return std::ranges::upper_bound(bodies, face, {}, &Body::first_face)[-1];
  }
  [[nodiscard]] Corners corners_of(Entry entry, const Body*& body) const {
    if (entry.kind() == Kind::Piece) {
      const auto& [corners, face] = pieces_[entry.index()];
      body = &body_of(face, body);
      return {corners.data(), &corners[1], &corners[2], face};
    }
    body = &body_of(entry.index(), body);
    const auto [a, b, c] = body->faces[entry.index() - body->first_face];
    const Vertex* vertices = body->projection->vertices.data();
    return {vertices + a, vertices + b, vertices + c, entry.index()};
  }

  Ground ground;
  std::vector<Body> bodies;
  std::vector<Thread> threads;
  std::vector<Sheet> sheets;
  std::vector<Bin> bins;  ///< For each `Strip::most_rows` of the window.

private:
  struct Line {
    const Prop& prop;
    Colour colour;
    double thickness;
    const Pen* pen;
    double pen_scale;
    std::uint32_t number, plane;
  };
  struct Knot {
    Triple seen;
    Colour tint{1, 1, 1, 1};
  };

  // cast.cpp
  void enter(Entry entry, bool is_opaque, float left, float right, float top, float bottom);
  template <typename Add>
  void for_each_bin(Range rows, Range columns, const Add& add);
  void add_land(const Prop& prop);
  void add_mesh(const Prop& prop, Body body, const Placing& seeing);
  void add_body(Body body, const Placing& seeing);

  // threads.cpp
  void add_line(const Line& line, std::span<const Knot> knots);
  void add_silhouette(const Line& line, const Mesh& mesh, std::span<const Mesh::Face> faces,
                      const Placing& seeing);
  void add_dash(const Line& line, std::span<const Knot> knots);
  void add_thread(const Line& line, Knot from, Knot to, std::array<bool, 2> is_square);

  // sheets.cpp
  void add_flat(const Prop& prop);
  bool add_card(const Prop& prop);
  void add_slanting(const Prop& prop, std::span<const Node> nodes, const Transform& outer,
                    float opacity);
  void add_shape(const Prop& prop, const Node& shape, const Transform& transform, float opacity);
  void add_as_texture(const Prop& prop, std::span<const Node> tree, const Transform& outer,
                      float opacity);
  void add_sheet(Sheet sheet, const Placing& seeing);
  std::uint32_t plane_of(const Placing& seeing);

  const Camera* camera_ = nullptr;
  const Space* space_ = nullptr;
  Store* store_ = nullptr;
  double pixels_across_ = 0;  ///< Of the prop that is being added.
  double room_for_cards_ = 0;
  std::deque<LandMeshes> lands_;
  const DrawFlat* draw_ = nullptr;
  std::deque<Projection> projections_;  ///< One for each body, and spare ones.
  std::vector<Piece> pieces_;
  std::deque<Node> outlines_;
  std::map<std::array<double, 4>, std::uint32_t> planes_;
  std::uint32_t lines_ = 0;
};

}  // namespace appl::render::space
