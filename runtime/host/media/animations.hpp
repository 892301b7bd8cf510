#pragma once

#include <appl/frame.hpp>
#include <string_view>

/// GIF and WebP, which may have many frames. These throw Failure.
namespace appl {

Bitmap decode_gif(std::string_view file);
Bitmap decode_webp(std::string_view file);

// For every reader of images.
/// An error if it would be too large.
Bitmap blank_image(std::int64_t width, std::int64_t height);
void premultiply(std::span<std::uint32_t> pixels);
/// Gives it its digest and its halves.
void complete_image(Bitmap& image);

}  // namespace appl
