#pragma once

#include <pango/pangocairo.h>

#include <appl/host.hpp>

namespace appl {

/// Text is shaped once, this many pixels high and unhinted, so it scales exactly to any size.
constexpr double em = 1024;

/// The outlines of a layout, centred, with its lines aligned and spaced as the request says.
TextOutline trace_letters(PangoLayout* layout, const TextRequest& request);

}  // namespace appl
