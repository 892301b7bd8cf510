#pragma once

#include <appl/frame.hpp>

namespace appl {

/// What a bitmap keeps as its `half`.
std::shared_ptr<const Bitmap> halved(const Bitmap& image);

}  // namespace appl
