#pragma once

#include <deque>

#include "runtime/render/shading/lanes.hpp"
#include "runtime/render/shading/shading.hpp"

namespace appl::render {

/// Any bitmap that has to be made for it is added to `made`.
ReadyTexture made_ready(const Shader::Texture& texture, const Unfiltered& unfiltered,
                        std::deque<Bitmap>& made);

}  // namespace appl::render
