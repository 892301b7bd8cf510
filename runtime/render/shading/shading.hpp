#pragma once

#include <appl/shader.hpp>

#include "runtime/frame/surface.hpp"

/// Giving pixels the colours of a shader. `inward` leads from the pixels to the shader's places.
namespace appl::render {

/// What a filter is given: some pixels, and the way from places to them.
struct Unfiltered {
  const Bitmap* image = nullptr;
  Transform onto{};
};

/// Replaces all the pixels. The tint multiplies their colours.
void shade(const Surface& surface, const Shader& shader, const Transform& inward,
           Colour tint = {1, 1, 1, 1}, const Unfiltered& unfiltered = {});
/// Puts the pixels through a filter, and first through those before it.
void filter(const Surface& surface, const Shader& shader, const Transform& inward);
void filter(Bitmap& deep, const Shader& shader, const Transform& inward);

}  // namespace appl::render
