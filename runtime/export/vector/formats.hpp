#pragma once

#include <set>

#include "runtime/export/vector/timeline.hpp"

namespace appl::output {

/// Each adds to `losses` what it cannot keep. A timeline of one frame gives a still.
std::string to_svg(const Timeline& timeline, std::set<std::string>& losses);
std::string to_lottie(const Timeline& timeline, std::set<std::string>& losses);

/// With no more decimals than these, and no zeros at its end.
std::string decimal(double number, int places);
/// The decimals that a length needs, to be right to a hundredth of a pixel.
int places_for(double magnification);
/// Whether an image is ever multiplied by a colour other than white.
bool is_tinted(const Track& image);
std::string data_uri(const Bitmap& image);

}  // namespace appl::output
