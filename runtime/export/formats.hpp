#pragma once

#include "runtime/export/encoder.hpp"

namespace appl::output {

/// A row of the table of formats.
struct Format {
  /// What ffmpeg calls the parts of a video.
  struct Video {
    const char* container = nullptr;
    const char* pictures = nullptr;
    const char* sound = nullptr;
  };

  FormatFacts facts;
  std::unique_ptr<Encoder> (*make_encoder)(const ExportOptions& options);
  Video video{};
};

const Format& row_of(FilmFormat format);

}  // namespace appl::output
