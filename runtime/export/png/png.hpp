#pragma once

#include <appl/export.hpp>

#include "runtime/export/png/pixels.hpp"

namespace appl::output {

Bytes to_png(const Image& image, bool alpha, Quality quality);

/// The same in two pieces, so that the ending can carry a note of what the picture is.
Bytes png_body(const Image& image, bool alpha, Quality quality);
Bytes png_ending(const std::string& stamp);

}  // namespace appl::output
