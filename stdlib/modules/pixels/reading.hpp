#pragma once

#include <appl/shader.hpp>

#include "stdlib/natives/library.hpp"

namespace appl::stdlib {

/// The pixels of an image, plate or video, for places in the coordinates of its X and Y. They have
/// a digest only if they are to be `kept`.
Shader::Texture texture_of(vm::Machine& machine, Picture& picture, bool kept);

}  // namespace appl::stdlib
