#pragma once

#include "runtime/frame/subdivision.hpp"
#include "runtime/render/space/kernels.hpp"

namespace appl::render::space {

/// Water leans by this share of the slope of its bed, which breaks up its highlights.
constexpr float ripple = 0.06F;

/// All that decides how the corners of a land look. Colours are the shares of light given back.
struct GroundLook {
  static constexpr int shades = 256;

  GroundLook(const Prop& prop, const Space& space, const Placing& own_seeing);

  Placing seeing, normals;
  std::array<std::array<float, shades>, 3> palette{};
  double shore, rate;  ///< From a height to a share of the palette.
  Point steepening;    ///< From a patch's slopes to true ones.
  double cliff_start, cliff_share;
  Triple cliff, shallows, deeps, sky;
  double water;
};

/// A patch's columns. Once it has been lit, the first five hold its corners among the pixels,
/// and how far they are under water.
struct Sod {
  static constexpr std::size_t columns = 6;
  enum Column : std::uint8_t {
    X,
    Z,
    Height,
    SlopeX,
    SlopeZ,
    Growth,
    Y = Z,
    Nearness,
    Pigment,
    Depth
  };

  [[nodiscard]] float* operator[](Column column) const { return numbers + column * stride; }
  [[nodiscard]] std::size_t size() const { return std::size_t{1} * (side + 1) * (side + 1); }

  float* numbers;
  std::size_t stride;
  int side;
  bool is_water;
  float hidden_side =
      0;  ///< The sign of the area, among the pixels, of a square that cannot be seen.
};

// Highway compiles these once for each instruction set.
/// Sets the places, normals and shares, from the corners that start at `first`.
void dress(const GroundLook& look, const Sod& sod, std::size_t first, const Lens& lens,
           Spots& spots);
/// Puts those in their places among the pixels, with their lit colours.
void settle(const Spots& spots, const Camera& camera, const Space& space, const Sod& sod,
            std::size_t first);
/// Unless they are large, each triangle has one colour.
void paint(Strip& strip, const Sod& sod, bool are_large);

}  // namespace appl::render::space
