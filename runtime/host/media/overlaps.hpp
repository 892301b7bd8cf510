#pragma once

#include <appl/geometry.hpp>

namespace appl {

/// The same inside, by the non-zero rule, with outlines that do not cross. Curves stay curves. A
/// path without overlaps is given back as it is. It is for glyphs, at a font size of about 1.
Path without_overlaps(const Path& path);

}  // namespace appl
