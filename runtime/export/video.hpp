#pragma once

#include "runtime/export/encoder.hpp"
#include "runtime/export/ffmpeg.hpp"
#include "runtime/host/files/staging.hpp"

namespace appl::output {

/// Files in the staging folder, where ffmpeg must then work, with their lengths in seconds.
void add_joined_input(Command& command, const Staging& staging,
                      const std::vector<std::pair<std::string, double>>& parts);
/// Ends a command: the container for a video format, and the file to write.
void add_container(Command& command, FilmFormat format, const std::string& file);

/// What a shard's file says of itself, as its comment.
std::string label_of(const Shard& shard);

}  // namespace appl::output
