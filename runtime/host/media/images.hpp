#pragma once

#include <appl/frame.hpp>
#include <functional>

namespace appl {

/// A PNG, JPEG, GIF or WebP, upright and in sRGB. Throws Failure.
std::shared_ptr<const Bitmap> decode_image_file(
    const std::string& file_content, const std::function<void(const std::string&)>& warn);
/// See Host::raw_image. It is the same image if that needs no change, and else one with no file.
std::shared_ptr<const Bitmap> decode_raw(const std::shared_ptr<const Bitmap>& image,
                                         bool is_opaque);

}  // namespace appl
