#pragma once

#include <pango/pango.h>

#include <appl/host.hpp>
#include <unordered_map>

#include "runtime/host/media/inlays.hpp"

namespace appl {

/// Outlines without their overlaps, by the bytes of their points, since merging them is slow.
using MergedGlyphs = std::unordered_map<std::string, Path>;

/// The outlines of a layout, centred, with its lines aligned and spaced as the request says.
TextOutline trace_letters(PangoLayout* layout, const TextRequest& request, const Inlays& inlays,
                          MergedGlyphs& known);

}  // namespace appl
