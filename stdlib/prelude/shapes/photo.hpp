#pragma once

#include "stdlib/prelude/shapes/rectangle.hpp"

namespace appl::stdlib {

/// A rectangle that is filled with pixels: an image, a plate or a video.
struct Pictorial : Rectangle {
  /// The rows that each of them has.
  static std::vector<vm::Attribute> rows();

  /// As a frame shows them.
  virtual std::shared_ptr<const Bitmap> pixels(vm::Scene& scene) = 0;
  /// As exactly as it has them. They have a digest only if they are to be `kept`.
  virtual std::shared_ptr<const Bitmap> exact_pixels(vm::Scene& scene, bool /*kept*/) {
    return pixels(scene);
  }

  void dress(vm::Style& style, Colour /*ink*/) const override { style.fill.colour = {1, 1, 1, 1}; }
  [[nodiscard]] bool is_outline() const override { return false; }
  Ball ball(vm::Scene& /*scene*/, Picture& /*picture*/, double /*enough*/) override {
    return {{}, std::hypot(width, height) / 2};
  }
  void capture(vm::Capturer& capturer, Picture& picture, const vm::Placement& placed,
               float opacity) override;
  /// An image of how it looks now.
  [[nodiscard]] std::unique_ptr<Content> still(vm::Scene& scene, Picture& picture) const override;

  /// From its own coordinates to those of so many pixels.
  [[nodiscard]] Transform onto(CanvasSize size) const {
    return {size.width / width, 0, 0, -size.height / height, size.width / 2.0, size.height / 2.0};
  }

  bool sharp = false;

protected:
  void resize_in_proportion(double Point::*axis, double size, CanvasSize pixels);
};

/// The content of an image, 2 high and in its own proportions.
std::unique_ptr<vm::Content> make_photo(std::shared_ptr<const Bitmap> bitmap, double seconds = 0);

}  // namespace appl::stdlib
