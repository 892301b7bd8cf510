#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace appl {

struct Sound {
  static constexpr int rate = 48'000;

  std::vector<std::int16_t> samples{};  ///< Left and right in turn.

  /// In place of those, for a video's sound: the same in a file, which `mapping` keeps in reach.
  std::span<const std::int16_t> mapped{};
  std::shared_ptr<const void> mapping{};

  [[nodiscard]] std::span<const std::int16_t> all() const { return mapping ? mapped : samples; }
  [[nodiscard]] std::int64_t length() const { return std::ssize(all()) / 2; }
  [[nodiscard]] double seconds() const { return static_cast<double>(length()) / rate; }
};

/// A sound that is being played, or was a moment ago. Times are in seconds from the start of the
/// film.
struct Voice {
  std::shared_ptr<const Sound> sound;
  double zero = 0;  ///< When the sound's first sample is, or would have been.
  double begins = 0;
  double ends = 0;
  double fade_in = 0;  ///< How long it takes.
  double fade_out = 0;
  double earlier_gain = 1;  ///< In the frame before.
  double gain = 1;
  /// When it is broken off, as by DELETE, whatever its fade has come to.
  double cut_at = std::numeric_limits<double>::infinity();
};

/// In seconds. A sound that is cut short fades for at least this long, or it would click.
constexpr double least_fade = 0.003;
/// In seconds. A mix that is too loud is turned down, and comes back up in this time. So a frame
/// also lists the voices that ended within it.
constexpr double limiter_memory = 0.1;

struct Caption {
  std::string text;
  double begins = 0;
  double ends = 0;  ///< Infinite if it lasts until the next, or to the end of the film.

  bool operator==(const Caption&) const = default;
};

struct Frame;

/// A strand may be up to half a frame early or late, so a frame's sound reaches from half a frame
/// before it is shown to half a frame after. This is the sample where that ends.
std::int64_t end_of_sound(const Frame& frame);

/// The film's samples from `first` up to `end`, left and right in turn. They may lie a little
/// outside the frame's own, as those of the last half frame must.
std::vector<std::int16_t> mix(const Frame& frame, std::int64_t first, std::int64_t end);

}  // namespace appl
