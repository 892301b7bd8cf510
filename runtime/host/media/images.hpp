#pragma once

#include <appl/frame.hpp>
#include <functional>

namespace appl {

/// A PNG, JPEG, GIF or WebP, upright and in sRGB. Throws Failure.
std::shared_ptr<const Bitmap> decode_image_file(
    const std::string& file_content, const std::function<void(const std::string&)>& warn);

}  // namespace appl
