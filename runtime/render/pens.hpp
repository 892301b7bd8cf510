#pragma once

#include <appl/frame.hpp>

#include "runtime/render/outlines.hpp"

/// Strokes other than solid round ones. Here everything is in pixels.
namespace appl::render {

/// Cuts lines into the pen's dashes. False if there would be too many.
bool cut_into_dashes(const Outlines& lines, const Pen& pen, Outlines& dashes);

/// Outlines whose inside, by the non-zero rule, is what the stroke covers.
void outline_stroke(const Outlines& lines, const Pen& pen, double thickness, Outlines& region);

}  // namespace appl::render
