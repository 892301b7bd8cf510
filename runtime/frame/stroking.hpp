#pragma once

#include <appl/frame.hpp>

/// Here paths, pens, thicknesses and windows are all in pixels.
namespace appl {

/// Whether they repeat too soon to be made out, so that the stroke is drawn solid.
bool has_invisible_dashes(const Pen& pen, double thickness);

/// A path whose inside, by the non-zero rule, is what a stroke covers within the window. Its cost
/// depends on what shows, however long and thick the stroke is.
Path stroke_region(const Path& path, const Pen& pen, double thickness, const Box& window);

}  // namespace appl
