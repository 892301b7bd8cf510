#pragma once

#include "runtime/frame/triples.hpp"

/// The heights of a land. Each level halves the squares of the last. A new point lies on a cubic
/// through its neighbours, and is then moved by a hash of its place, so that it is always the same.
namespace appl {

/// Beyond this, a square's corners are too close for their numbers to tell them apart.
constexpr int finest_level = 24;
constexpr int finest_relief = 11;

/// The heights over some squares of one level, and a little way round them.
struct Lattice {
  static constexpr int most_side = 16, apron = 2, stride = 24;

  /// The one square of level 0.
  explicit Lattice(const Land& land);
  /// The next level, for so many squares each way of another.
  Lattice(const Land& land, const Lattice& coarse, int first_column, int first_row, int squares);

  [[nodiscard]] const float* row_at(int index) const {
    return &heights_[(index + apron) * stride + apron];
  }

  int level = 0;
  int column = 0, row = 0;  ///< Of its first corner, among all of that level.
  int side = 1;

private:
  void read(const Relief& relief);
  void interpolate(const Lattice& coarse, int first_column, int first_row);
  void roughen(const Land& land);

  std::array<float, std::size_t{most_side + 2 + 2 * apron} * stride> heights_{};
};

/// Throws Failure if its parts do not fit together. Otherwise it works out the rest.
std::shared_ptr<const Relief> finished_relief(Relief relief);
/// From -1 to 1, and most often near 0.
float chance_at(std::uint32_t seed, int level, int column, int row);

/// How far the heights of finer levels may lie from the facets of one, besides what slopes add.
double stray_below(const Land& land, int level);
/// It holds every level, and the water.
Extent extent_of(const Land& land);
/// The finest level that it is drawn at.
int last_level_of(const Land& land);
double height_at(const Land& land, double x, double z);
/// All those of one level, in rows.
std::vector<float> heights_at(const Land& land, int level);

}  // namespace appl
