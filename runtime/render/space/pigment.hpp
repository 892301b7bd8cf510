#pragma once

#include "runtime/render/space/camera.hpp"

namespace appl::render::space {

/// What is laid on a sample: a premultiplied 0xAARRGGBB, and how much of 256 it hides. In fog it
/// hides more than its alpha, so that what is behind the whole space shows through.
struct Pigment {
  std::uint32_t colour;
  std::uint32_t cover;
};

/// From premultiplied channels.
inline std::uint32_t packed(float red, float green, float blue, float alpha) {
  const auto byte = [](float channel) {
    return static_cast<std::uint32_t>(static_cast<int>(channel * 510 + 1)) / 2;
  };
  return byte(alpha) << 24 | byte(red) << 16 | byte(green) << 8 | byte(blue);
}

/// Each channel times a share of 256.
inline std::uint32_t scaled(std::uint32_t colour, std::uint32_t share) {
  constexpr std::uint32_t even = 0x00FF00FF, half = 0x00800080;
  return (((colour & even) * share + half) >> 8 & even) |
         (((colour >> 8 & even) * share + half) & ~even);
}

inline Pigment pigment_of(std::uint32_t colour) {
  return {colour, (colour >> 24) + (colour >> 31)};
}
inline std::uint32_t laid_over(Pigment pigment, std::uint32_t under) {
  // Rounding both parts up would carry into the next channel.
  constexpr std::uint32_t even = 0x00FF00FF;
  const std::uint32_t rest = scaled(under, 256 - pigment.cover);
  const auto sum = [](std::uint32_t a, std::uint32_t b) {
    const std::uint32_t both = (a & even) + (b & even);
    return (both | (both >> 8 & 0x00010001) * 255) & even;
  };
  return sum(pigment.colour, rest) | sum(pigment.colour >> 8, rest >> 8) << 8;
}

class Fog {
public:
  Fog(const Space& space, const Lens& lens) : space_(space), lens_(lens) {}

  [[nodiscard]] bool is_clear() const { return space_.fog <= 0; }
  [[nodiscard]] [[gnu::always_inline]] Pigment operator()(std::uint32_t colour,
                                                          float nearness) const {
    return is_clear() ? pigment_of(colour) : misted(colour, nearness);
  }

private:
  [[nodiscard]] Pigment misted(std::uint32_t colour, float nearness) const {
    Pigment pigment = pigment_of(colour);
    const double distance = lens_.distance * (1 - nearness / (1 + nearness * lens_.perspective));
    const auto left = static_cast<float>(distance > 0 ? std::exp(-space_.fog * distance) : 1);
    const Colour mist = space_.fog_colour;
    const float thickness = (1 - left) * mist.alpha * static_cast<float>(colour >> 24) / 255;
    const std::uint32_t added =
        packed(mist.red * thickness, mist.green * thickness, mist.blue * thickness, thickness);
    pigment.colour =
        laid_over({added, 256 - static_cast<std::uint32_t>(std::lround(left * 256))}, colour);
    return pigment;
  }

  const Space& space_;
  const Lens& lens_;
};

}  // namespace appl::render::space
