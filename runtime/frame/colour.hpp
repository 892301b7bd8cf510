#pragma once

#include <appl/frame.hpp>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>

namespace appl {

/// A CSS colour: a name, #hex, or rgb(), hsl(), hwb(), lab(), lch(), oklab() or oklch().
std::optional<Colour> parse_colour(std::string_view text);
std::vector<std::string> colour_names();

/// "#rrggbb", or "#rrggbbaa" if it is not opaque.
std::string to_hex(Colour colour);

/// Channels are clamped to between 0 and 1. Hues are in radians.
Colour from_rgb(double red, double green, double blue, double alpha = 1);
Colour from_hsl(double hue, double saturation, double lightness, double alpha = 1);
Colour from_oklch(double lightness, double chroma, double hue, double alpha = 1);
std::array<double, 3> to_oklab(Colour colour);

/// Between a channel of sRGB and the light that it stands for.
inline double light_of(double channel) {
  return channel <= 0.04045 ? channel / 12.92 : std::pow((channel + 0.055) / 1.055, 2.4);
}
inline double encoded(double light) {
  return light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
}

/// What a translucent background looks like.
inline Colour over_black(Colour colour) {
  return {colour.red * colour.alpha, colour.green * colour.alpha, colour.blue * colour.alpha};
}

/// Both are weighted by alpha, as in CSS, so a clear colour lends no tint. Changes blend in OKLab,
/// where they look even; the colours within a gradient mix as sRGB values, as in SVG.
Colour blend(Colour from, Colour to, double t);
Colour mix(Colour from, Colour to, double t);

}  // namespace appl
