#pragma once

#include "runtime/export/vector/formats.hpp"

/// Pieces of Lottie's JSON, as text.
namespace appl::output::lottie {

/// A property that is still, or has keyframes. Each number is multiplied by the factor.
std::string property(const std::vector<Key>& keys, int places, double factor = 1);
std::string still(const Numbers& value);

/// The items of a shape layer: its outlines, its stroke and its fill.
std::string shapes_of(const Track& track, std::set<std::string>& losses);
/// Those that fill a group's clip.
std::string silhouette_of(const Track& track);

}  // namespace appl::output::lottie
