#include "late_changes.hpp"

#include <algorithm>
#include <appl/render.hpp>
#include <span>

namespace appl::cli {

bool has_changed_since(const Frame& last_frame, const Frame& screen) {
  if (last_frame.background == screen.background && look_alike(last_frame.nodes, screen.nodes))
    return false;
  // Many commands tidy up after their last frame, in ways that do not show.
  const auto small_image_of = [](const Frame& frame) {
    constexpr int height = 360;
    Image image{{std::clamp(height * frame.size.width / frame.size.height, 1, 8 * height), height}};
    draw(Frame{.background = frame.background, .nodes = frame.nodes}, image);
    return image.pixels;
  };
  const auto before = small_image_of(last_frame);
  const auto after = small_image_of(screen);
  return !std::ranges::equal(std::as_bytes(std::span(before)), std::as_bytes(std::span(after)),
                             [](std::byte a, std::byte b) {
                               constexpr int unnoticed = 24;
                               return std::abs(std::to_integer<int>(a) - std::to_integer<int>(b)) <=
                                      unnoticed;
                             });
}

}  // namespace appl::cli
