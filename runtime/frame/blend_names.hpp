#pragma once

#include <array>
#include <string_view>

namespace appl {

/// What CSS calls each Blend.
constexpr auto blend_names = std::to_array<std::string_view>(
    {"normal", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn",
     "hard-light", "soft-light", "difference", "exclusion", "hue", "saturation", "color",
     "luminosity", "plus-lighter"});

}  // namespace appl
