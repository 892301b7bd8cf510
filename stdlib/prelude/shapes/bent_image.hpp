#pragma once

#include "stdlib/prelude/shapes/path.hpp"

namespace appl::stdlib {

/// An image on a mesh. Its path runs through the mesh's corners row by row, so a warp bends it as
/// it does any path.
struct BentImage final : vm::ContentOf<BentImage, Freeform> {
  static constexpr int cells = 64;  ///< Along each side.

  static const vm::ContentKind& description();
  /// The mesh of an image that fills a box, which the transform then moves.
  static std::shared_ptr<const Path> mesh_over(const Box& box, const Transform& transform);

  [[nodiscard]] bool is_outline() const override { return false; }
  [[nodiscard]] bool is_picked_by_bounds() const override { return true; }
  void capture(vm::Capturer& capturer, Picture& picture, const vm::Placement& placed,
               float opacity) override;
  void record(vm::Record& record) override;

  std::shared_ptr<const Bitmap> image;
  bool sharp = false;

private:
  std::shared_ptr<const Path> drawn_mesh_;
  std::shared_ptr<const Bitmap> drawn_;
};

}  // namespace appl::stdlib
