#pragma once

#include "stdlib/modules/space/solid.hpp"

namespace appl::stdlib {

/// A landscape. Its sizes and its water follow from its shape until they are set.
struct Terrain final : SolidOf<Terrain> {
  static constexpr double unset = -1e300;
  static const vm::ContentKind& description();

  void dress(vm::Style& style, Colour ink) const override;
  bool resize(double Point::*axis, double size) override;
  void record(vm::Record& record) override;
  [[nodiscard]] std::size_t held_bytes() const override;

  /// With its looks, which can change while its heights do not.
  [[nodiscard]] std::shared_ptr<const Land> dressed(Land land, const vm::Style& style) const;
  [[nodiscard]] double true_breadth() const {
    return breadth == unset ? width * proportion : breadth;
  }
  [[nodiscard]] double lowest() const;

  std::shared_ptr<const Relief> shape;  ///< Null if it is all by chance.
  bool has_true_heights = false;        ///< Those of its shape are not only shares.
  double proportion = 1;

  double width = 2, breadth = unset, height = unset;
  double seed = 0;
  double roughness = 0.5;
  double sides = 32;
  double facet_size = 4;
  double levels = 24;
  double water = unset;
  Colour water_colour{0.07F, 0.3F, 0.45F};
  Colour cliff_colour{0.45F, 0.43F, 0.39F};
  double steepness = 0.8;
  double haze = 0;

private:
  Form build(vm::Scene& scene, Picture& picture) override;

  [[nodiscard]] Form sized() const;

  /// Its heights as they were last worked out, and from what.
  mutable Form built_;
  mutable std::tuple<std::shared_ptr<const Relief>, double, double> built_from_;
};

// reliefs.cpp
/// Ridges and valleys, about a height of 0. Each finer scale has `gain` times the height of the
/// last.
std::shared_ptr<const Relief> relief_by_chance(std::uint32_t seed, double gain, int level);
/// From rows of numbers, by a smooth surface through them.
std::shared_ptr<const Relief> relief_through(std::span<const float> heights, std::size_t columns);
/// From -0.5 where it is black to 0.5 where it is white.
std::shared_ptr<const Relief> relief_of(const Bitmap& image);

}  // namespace appl::stdlib
