#pragma once

#include <appl/sound.hpp>
#include <functional>

namespace appl {

/// From the time `start` of what ffmpeg's `input` arguments name. It is kept in a scratch file, and
/// not in memory. Throws Failure.
std::shared_ptr<const Sound> sound_of_clip(const std::vector<std::string>& input, double start,
                                           const std::function<bool()>& cancelled);

}  // namespace appl
