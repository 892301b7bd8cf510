#include "runtime/frame/colour.hpp"

#include <fmt/format.h>

#include <appl/text.hpp>
#include <array>
#include <charconv>
#include <cmath>
#include <numbers>

#include "runtime/frame/colour_names.hpp"

namespace appl {
namespace {

constexpr double degree = std::numbers::pi / 180;

Colour from_linear(double red, double green, double blue, double alpha) {
  return from_rgb(encoded(red), encoded(green), encoded(blue), alpha);
}

// The matrices are those of Björn Ottosson's definition of Oklab.
Colour from_oklab(double lightness, double a, double b, double alpha) {
  const double l = std::pow(lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
  const double m = std::pow(lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
  const double s = std::pow(lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
  return from_linear(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s,
                     -1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s,
                     -0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s, alpha);
}

/// The alpha of a blend, and the share of its colour that comes from `to`.
std::pair<double, double> weigh(Colour from, Colour to, double t) {
  const double alpha = std::lerp(from.alpha, to.alpha, t);
  return {alpha, alpha > 0 ? t * to.alpha / alpha : t};
}

// CIELAB under D50, as CSS has it.
Colour from_lab(double lightness, double a, double b, double alpha) {
  const auto expand = [](double f) {
    return f > 6.0 / 29 ? f * f * f : (116 * f - 16) * 27 / 24389;
  };
  const double f = (lightness + 16) / 116;
  const double x = 0.96422 * expand(f + a / 500);
  const double y = expand(f);
  const double z = 0.82521 * expand(f - b / 200);
  return from_linear(3.1338561 * x - 1.6168667 * y - 0.4906146 * z,
                     -0.9787684 * x + 1.9161415 * y + 0.0334540 * z,
                     0.0719453 * x - 0.2289914 * y + 1.4052427 * z, alpha);
}

Colour from_hwb(double hue, double white, double black, double alpha) {
  const double total = std::max(white + black, 1.0);
  const Colour pure = from_hsl(hue, 1, 0.5);
  const auto tint = [&](double channel) {
    return channel * (1 - (white + black) / total) + white / total;
  };
  return from_rgb(tint(pure.red), tint(pure.green), tint(pure.blue), alpha);
}

Colour from_bytes(std::uint32_t rgba) {
  const auto channel = [rgba](int shift) { return (rgba >> shift & 0xFFU) / 255.0; };
  return from_rgb(channel(24), channel(16), channel(8), channel(0));
}

std::optional<Colour> parse_hex(std::string_view digits) {
  std::string full;
  for (const char digit : digits) full.append(digits.size() <= 4 ? 2 : 1, digit);
  if (full.size() == 6) full += "ff";
  std::uint32_t rgba = 0;
  const char* end = full.data() + full.size();
  if (full.size() != 8 || std::from_chars(full.data(), end, rgba, 16).ptr != end)
    return std::nullopt;
  return from_bytes(rgba);
}

struct Component {
  double number = 0;
  std::string_view unit{};

  /// `whole` is what 100% means.
  [[nodiscard]] double of(double whole) const {
    return unit == "%" ? number / 100 * whole : number;
  }
  [[nodiscard]] double hue() const {
    return number * (unit == "rad"    ? 1
                     : unit == "turn" ? 360 * degree
                     : unit == "grad" ? 0.9 * degree
                                      : degree);
  }
};

std::optional<Colour> parse_function(std::string_view name, std::string_view rest) {
  constexpr std::string_view separators = " ,/";
  std::array<Component, 4> parts{{{}, {}, {}, {1}}};
  std::size_t count = 0;
  for (auto at = rest.find_first_not_of(separators); at < rest.size();
       at = rest.find_first_not_of(separators, at)) {
    const std::string_view word = rest.substr(at, rest.find_first_of(separators, at) - at);
    if (count == parts.size()) return std::nullopt;
    Component& part = parts[count++];
    const auto [end, failure] =
        std::from_chars(word.data(), word.data() + word.size(), part.number);
    part.unit = word.substr(end - word.data());
    if (failure != std::errc() || !std::isfinite(part.number)) return std::nullopt;
    at += word.size();
  }
  if (count < 3) return std::nullopt;
  const auto& [a, b, c, opacity] = parts;
  const double alpha = opacity.of(1);
  if (name == "rgb" || name == "rgba")
    return from_rgb(a.of(255) / 255, b.of(255) / 255, c.of(255) / 255, alpha);
  if (name == "hsl" || name == "hsla")
    return from_hsl(a.hue(), b.number / 100, c.number / 100, alpha);
  if (name == "hwb") return from_hwb(a.hue(), b.number / 100, c.number / 100, alpha);
  if (name == "oklab") return from_oklab(a.of(1), b.of(0.4), c.of(0.4), alpha);
  if (name == "oklch") return from_oklch(a.of(1), b.of(0.4), c.hue(), alpha);
  if (name == "lab") return from_lab(a.number, b.of(125), c.of(125), alpha);
  if (name == "lch")
    return from_lab(a.number, b.of(150) * std::cos(c.hue()), b.of(150) * std::sin(c.hue()), alpha);
  return std::nullopt;
}

}  // namespace

std::array<double, 3> to_oklab(Colour colour) {
  const double red = light_of(colour.red);
  const double green = light_of(colour.green);
  const double blue = light_of(colour.blue);
  const double l = std::cbrt(0.4122214708 * red + 0.5363325363 * green + 0.0514459929 * blue);
  const double m = std::cbrt(0.2119034982 * red + 0.6806995451 * green + 0.1073969566 * blue);
  const double s = std::cbrt(0.0883024619 * red + 0.2817188376 * green + 0.6299787005 * blue);
  return {0.2104542553 * l + 0.7936177850 * m - 0.0040720468 * s,
          1.9779984951 * l - 2.4285922050 * m + 0.4505937099 * s,
          0.0259040371 * l + 0.7827717662 * m - 0.8086757660 * s};
}

Colour from_rgb(double red, double green, double blue, double alpha) {
  const auto channel = [](double value) {
    return value > 0 ? static_cast<float>(std::min(value, 1.0)) : 0.0F;
  };
  return {channel(red), channel(green), channel(blue), channel(alpha)};
}

Colour from_hsl(double hue, double saturation, double lightness, double alpha) {
  const double reach = saturation * std::min(lightness, 1 - lightness);
  const auto channel = [&](double offset) {
    const double turn = offset + hue / (30 * degree);
    const double twelfths = turn - 12 * std::floor(turn / 12);
    return lightness - reach * std::clamp(std::min(twelfths - 3, 9 - twelfths), -1.0, 1.0);
  };
  return from_rgb(channel(0), channel(8), channel(4), alpha);
}

Colour from_oklch(double lightness, double chroma, double hue, double alpha) {
  return from_oklab(lightness, chroma * std::cos(hue), chroma * std::sin(hue), alpha);
}

std::optional<Colour> parse_colour(std::string_view text) {
  const std::string small = detail::lower_case(detail::trimmed(text, " "));
  const std::string_view name = small;
  if (name.starts_with('#')) return parse_hex(name.substr(1));
  if (name == "transparent" || name == "none") return Colour{0, 0, 0, 0};
  if (const std::size_t open = name.find('(');
      open != std::string_view::npos && name.ends_with(')')) {
    return parse_function(name.substr(0, open), name.substr(open + 1, name.size() - open - 2));
  }
  const auto named = named_colours().find(name);
  if (named == named_colours().end()) return std::nullopt;
  return from_bytes(named->second << 8 | 0xFFU);
}

std::vector<std::string> colour_names() {
  std::vector<std::string> names;
  for (const auto& [name, value] : named_colours()) names.emplace_back(name);
  return names;
}

std::string to_hex(Colour colour) {
  const auto byte = [](float channel) { return std::lround(channel * 255); };
  const std::string opaque =
      fmt::format("#{:02x}{:02x}{:02x}", byte(colour.red), byte(colour.green), byte(colour.blue));
  return byte(colour.alpha) == 255 ? opaque : fmt::format("{}{:02x}", opaque, byte(colour.alpha));
}

Colour blend(Colour from, Colour to, double t) {
  if (t == 0 || t == 1 || from == to) return t == 0 ? from : to;
  const auto [alpha, share] = weigh(from, to, t);
  const std::array a = to_oklab(from);
  const std::array b = to_oklab(to);
  return from_oklab(std::lerp(a[0], b[0], share), std::lerp(a[1], b[1], share),
                    std::lerp(a[2], b[2], share), alpha);
}

Colour mix(Colour from, Colour to, double t) {
  const auto [alpha, share] = weigh(from, to, t);
  return from_rgb(std::lerp(from.red, to.red, share), std::lerp(from.green, to.green, share),
                  std::lerp(from.blue, to.blue, share), alpha);
}

}  // namespace appl
