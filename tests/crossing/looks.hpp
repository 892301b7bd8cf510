#pragma once

#include <appl/render.hpp>

/// Small drawings of frames, and how they differ.
namespace appl::test {

constexpr CanvasSize look_size{128, 128};

Image look_of(const Frame& frame, const DrawOptions& options = {});

/// The image moved by a transform of the screen.
Image moved(const Image& image, const Transform& transform);
/// White, as far as the image is opaque.
Image alpha_of(Image image);

/// How many pixels differ by more than two levels.
int count_changed(const Image& one, const Image& other);
/// How many differ much, even from all that lie within a pixel of them in the other.
int count_unlike(const Image& one, const Image& other);

/// The centres of the pixels that are not nearly black, the most deeply surrounded first.
std::vector<Point> ink_of(const Image& image);

}  // namespace appl::test
