#pragma once

#include "stdlib/natives/library.hpp"

namespace appl::stdlib {

/// Text that is still in one piece.
struct Lettering final : vm::ContentOf<Lettering> {
  static constexpr double first_size = 0.15;
  static const vm::ContentKind& description();

  std::shared_ptr<const Path> outline(vm::Scene& scene, Picture& picture) override;
  [[nodiscard]] bool is_outline() const override;
  Box bounds(vm::Scene& scene, Picture& picture, const Transform& transform) override;
  Ball ball(vm::Scene& scene, Picture& picture, double enough) override;
  [[nodiscard]] std::optional<Point> natural_anchor() const override {
    return Point{2 * request.align - 1, 0};
  }
  void capture(vm::Capturer& capturer, Picture& picture, const vm::Placement& placed,
               float opacity) override;
  [[nodiscard]] bool is_picked_by_bounds() const override { return true; }
  [[nodiscard]] std::size_t bytes() const override;

  /// At a size of 1. The host is asked only when the request has changed.
  const TextOutline& shaped(vm::Scene& scene) const;

  TextRequest request{.text = "", .font = "sans-serif", .emoji = true};
  double size = first_size;
  double wrap_width = 0;

private:
  mutable TextRequest asked_;
  mutable std::shared_ptr<const TextOutline> shaped_;
};

}  // namespace appl::stdlib
