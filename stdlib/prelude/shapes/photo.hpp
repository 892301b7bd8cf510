#pragma once

#include "runtime/picture/content.hpp"

namespace appl::stdlib {

/// The content of an image, 2 high and in its own proportions.
std::unique_ptr<vm::Content> make_photo(std::shared_ptr<const Bitmap> bitmap);

}  // namespace appl::stdlib
