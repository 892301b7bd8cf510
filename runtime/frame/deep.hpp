#pragma once

#include <appl/frame.hpp>

/// Bitmaps of 16 bits a channel, in which plates keep their ink.
namespace appl {

/// Each to the nearest of 255 levels.
inline void narrow_channels(const std::uint16_t* __restrict channels,
                            std::uint8_t* __restrict bytes, std::size_t count) {
  for (std::size_t at = 0; at < count; ++at)
    bytes[at] = static_cast<std::uint16_t>(channels[at] - (channels[at] >> 8) + 127) >> 8;
}

/// Of its pixels, deep or not.
std::uint64_t digest_of_pixels(const Bitmap& image);

Bitmap clear_deep(CanvasSize size);
/// As a frame can show it.
Bitmap shallow(const Bitmap& deep);
Bitmap resampled(const Bitmap& deep, CanvasSize size, bool sharp);

/// Keeps a share of every channel. It rounds down, so that any fade comes to nothing in the end.
void fade(Bitmap& deep, double kept);
/// Nearly by a Gaussian, whose deviation along each axis is in pixels. No ink is lost at the edges.
void blur(Bitmap& deep, Point deviation);

}  // namespace appl
