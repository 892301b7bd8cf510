#pragma once

#include <appl/export.hpp>

/// Telling the numbered files that APPL wrote from anybody else's.
namespace appl::output {

/// A comment to end an SVG or PDF file with. It holds a checksum, so an edit spoils it.
std::string signature_of(std::string_view content, FilmFormat format);

/// Whether the file is a frame just as APPL wrote it, and is not a link.
bool is_own_frame(const std::string& file, FilmFormat format);

}  // namespace appl::output
