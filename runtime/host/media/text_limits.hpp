#pragma once

#include <fmt/format.h>

#include <appl/result.hpp>
#include <cmath>

namespace appl {

/// Pango counts in 32 bits, which a longer line would overflow.
constexpr std::size_t max_line_bytes = 1500;
constexpr std::size_t max_lines = 1000;

/// Markup gives lengths in points, of which the text's own size is this many.
constexpr double points_in_em = 12;

inline double checked_length(double ems) {
  constexpr double greatest = 60;  // Pango complains of a font that is any larger.
  if (!(std::abs(ems) <= greatest))
    throw Failure(
        fmt::format("a length in MARKUP may be at most {} times the FONTSIZE, which counts as {}pt",
                    greatest, points_in_em));
  return ems;
}

/// Larger letters reach the limit of a line sooner.
inline void check_extent(std::string_view text, double greatest_size) {
  const auto most_bytes = static_cast<std::size_t>(max_line_bytes / greatest_size);
  for (std::size_t lines = 1; !text.empty(); ++lines) {
    const std::size_t length = std::min(text.find('\n'), text.size());
    if (length > most_bytes || lines > max_lines) {
      throw Failure(fmt::format("a text{} may have at most {} lines of {} bytes",
                                greatest_size > 1 ? " with such large spans" : "", max_lines,
                                most_bytes));
    }
    text.remove_prefix(std::min(length + 1, text.size()));
  }
}

}  // namespace appl
