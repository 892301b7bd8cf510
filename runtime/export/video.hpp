#pragma once

#include "runtime/export/encoder.hpp"
#include "runtime/export/ffmpeg.hpp"

namespace appl::output {

/// Ends a command: the container for a video format, and the file to write.
void add_container(Command& command, FilmFormat format, const std::string& file);

/// What a shard's file says of itself, as its comment.
std::string label_of(const Shard& shard);

}  // namespace appl::output
