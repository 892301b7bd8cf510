#pragma once

#include <functional>

#include "runtime/frame/land.hpp"
#include "runtime/frame/lens.hpp"

namespace appl {

/// Some squares of a land, all of one level. Each is two triangles, which meet along the diagonal
/// from its first corner.
struct Patch {
  /// For its corners, in rows, and room for a vector to run past them.
  using Corners = std::array<float, (Lattice::most_side + 1) * (Lattice::most_side + 1) + 31>;

  [[nodiscard]] std::size_t size() const { return std::size_t{1} * (side + 1) * (side + 1); }

  int level = 0, column = 0, row = 0, side = 0;
  bool has_ground = true, has_water = false;
  double facet_pixels = 0;  ///< The most that any of its squares is across.
  float low = 0, high = 0;
  Corners x{}, z{};  ///< From the subdivision's `anchor`.
  Corners height{}, slope_x{}, slope_z{};
  Corners growth{};  ///< How far this level has grown out of the last, from 0 to 1.
};

/// Calls `visit(corner, one, other)` for each corner of a patch that has not finished growing out
/// of the line between two others. What is not in proportion to height must be blended with theirs.
template <typename Visit>
void for_each_young(int side, const float* growth, Visit visit) {
  for (int row = 0, stride = side + 1; row <= side; ++row) {
    for (int column = 1 - row % 2; column <= side; column += 2 - row % 2) {
      const int at = row * stride + column, away = row % 2 * stride + column % 2;
      if (growth[at] < 1) visit(at, at - away, at + away);
    }
  }
}

/// Divides a land until its squares are small enough from one eye, as Blake did. A new level grows
/// out of the last as the eye comes nearer, by a share that depends only on the place. So nothing
/// pops, and a patch meets a coarser one exactly.
class Subdivision {
public:
  /// The window is in the units of the view, each of so many pixels. The squares are made larger if
  /// there would be too many.
  Subdivision(const Prop& prop, const Lens& lens, const Box& window, double pixels,
              std::size_t most_facets);

  /// Those that may be in the window, the nearer first, until `visit` gives false.
  bool for_each(const std::function<bool(const Patch&)>& visit);

  Point anchor;    ///< The x and z under the eye, so that near corners keep their precision.
  Placing seeing;  ///< From a patch's x, height and z.
  bool is_seen_from_below = false;
  bool is_under_eye = false;  ///< Then whatever faces away is hidden.

private:
  struct Tile;
  struct Squares {
    int column, row, side;
  };

  void descend(const Tile& tile);
  void take(const Tile& tile, Squares squares);
  void grow(Tile& fine, const Tile& coarse, Squares squares) const;
  void emit(const Tile& tile, Squares squares, const Extent& extent);
  [[nodiscard]] Extent extent_of(const Tile& tile, Squares squares) const;
  [[nodiscard]] bool may_show(const Extent& extent) const;
  [[nodiscard]] double distance_to(const Extent& extent) const;
  /// The width of a square in pixels, at a distance of 1.
  [[nodiscard]] double width_at(int level) const { return std::ldexp(width_, -level); }

  const Land& land_;
  double facet_size_;
  int last_level_;
  int patch_side_ = Lattice::most_side;
  double width_;
  Triple weights_;       ///< Of the squares of distances along each axis.
  double rise_;          ///< The length of a unit of height.
  double eye_height_;    ///< As a length.
  double least_square_;  ///< What is added to the square of any distance.
  bool hides_depths_;    ///< What lies under the water cannot be seen.
  std::array<std::pair<Triple, double>, 5> sides_;  ///< Each is above 0 on the inside.

  const std::function<bool(const Patch&)>* visit_ = nullptr;
  bool is_stopped_ = false;
  Patch patch_;
};

/// The most squares of one land that are drawn.
constexpr std::size_t most_facets_drawn = 20'000'000;

/// Calls `visit(a, b, c)` with the corners of each triangle of a land and its water, in the land's
/// own coordinates. It is as fine as it is in a film 1080 pixels high, with squares of 16.
void for_each_rough_face(const Prop& prop, const Lens& lens, const Box& window,
                         const std::function<void(Triple, Triple, Triple)>& visit);

}  // namespace appl
