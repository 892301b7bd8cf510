#pragma once

#include <appl/sound.hpp>

namespace appl::stdlib::data {

/// The root mean square in each frame, as a share of the greatest.
std::vector<double> loudness_of(const Sound& sound, double frame_rate);

/// The seconds at which it suddenly grows louder, in its bass or its treble.
std::vector<double> beats_of(const Sound& sound);

}  // namespace appl::stdlib::data
