#include "runtime/host/media/colour_profile.hpp"

#include <lcms2.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <numeric>
#include <vector>

#include "runtime/host/media/owned.hpp"

namespace appl {
namespace {

using Conversion = Owned<void, cmsDeleteTransform>;

/// Null if the profile is not for pixels of that layout.
Conversion conversion_from(std::string_view profile, cmsUInt32Number layout) {
  using Profile = Owned<void, cmsCloseProfile>;
  if (profile.empty()) return nullptr;
  const Profile from(
      cmsOpenProfileFromMem(profile.data(), static_cast<cmsUInt32Number>(profile.size())));
  if (!from) return nullptr;
  return Conversion(cmsCreateTransform(from.get(), layout, Profile(cmsCreate_sRGBProfile()).get(),
                                       TYPE_BGRA_8, INTENT_PERCEPTUAL, 0));
}

/// It leaves the alpha of each pixel alone.
void convert_in_place(const Conversion& conversion, std::span<std::uint32_t> pixels) {
  cmsDoTransform(conversion.get(), pixels.data(), pixels.data(),
                 static_cast<cmsUInt32Number>(pixels.size()));
}

/// Many files carry one of the many profiles of sRGB itself.
bool changes_colours(const Conversion& conversion) {
  std::vector<std::uint32_t> samples;
  constexpr std::array levels{0U, 20U, 64U, 128U, 200U, 255U};
  for (const unsigned red : levels) {
    for (const unsigned green : levels) {
      for (const unsigned blue : levels) samples.push_back(red << 16 | green << 8 | blue);
    }
  }
  std::vector<std::uint32_t> converted = samples;
  convert_in_place(conversion, converted);
  return !std::ranges::equal(std::as_bytes(std::span(samples)), std::as_bytes(std::span(converted)),
                             [](std::byte a, std::byte b) {
                               return std::abs(std::to_integer<int>(a) - std::to_integer<int>(b)) <=
                                      1;
                             });
}

}  // namespace

bool convert_to_srgb(std::span<std::uint32_t> pixels, std::string_view profile) {
  if (const Conversion colours = conversion_from(profile, TYPE_BGRA_8)) {
    if (!changes_colours(colours)) return false;
    convert_in_place(colours, pixels);
    return true;
  }
  const Conversion greys = conversion_from(profile, TYPE_GRAY_8);
  if (!greys) return false;
  std::array<std::uint8_t, 256> levels{};
  std::iota(levels.begin(), levels.end(), 0);
  std::array<std::uint32_t, 256> shades{};
  cmsDoTransform(greys.get(), levels.data(), shades.data(), levels.size());
  for (std::uint32_t& pixel : pixels) pixel = (pixel & 0xFF000000) | shades[pixel & 0xFFU];
  return true;
}

bool convert_inks_to_srgb(std::span<std::uint32_t> pixels, std::string_view profile) {
  const Conversion inks = conversion_from(profile, TYPE_CMYK_8_REV);
  if (!inks) return false;
  convert_in_place(inks, pixels);
  for (std::uint32_t& pixel : pixels) pixel |= 0xFF000000;
  return true;
}

}  // namespace appl
