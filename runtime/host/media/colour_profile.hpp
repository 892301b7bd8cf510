#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace appl {

/// Turns pixels of 0xAARRGGBB, not premultiplied, from the colours of an ICC profile into sRGB.
/// False if that changes nothing, or if the profile is unfit, which browsers ignore too.
bool convert_to_srgb(std::span<std::uint32_t> pixels, std::string_view profile);

/// The same for inks, as Adobe's programs store them in a JPEG: C, M, Y and K, each inverted.
bool convert_inks_to_srgb(std::span<std::uint32_t> pixels, std::string_view profile);

}  // namespace appl
