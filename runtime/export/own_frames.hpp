#pragma once

#include <appl/export.hpp>

/// Telling the numbered files that APPL wrote from anybody else's.
namespace appl::output {

/// A comment to end an SVG or PDF file with. It holds a checksum, so an edit spoils it.
std::string signature_of(std::string_view content, std::int64_t number, FilmFormat format);

/// Whether the file is that frame just as APPL wrote it, and not a link or a copy of another.
bool is_own_frame(const std::string& file, std::int64_t number, FilmFormat format);

}  // namespace appl::output
