#pragma once

#include "stdlib/natives/library.hpp"

namespace appl::stdlib {

struct Rectangle : vm::ContentOf<Rectangle> {
  static const vm::ContentKind& description();

  std::shared_ptr<const Path> outline(vm::Scene& scene, Picture& picture) override;
  [[nodiscard]] std::optional<Measures> measures() const override;
  bool resize(double Point::*axis, double size) override {
    (axis == &Point::x ? width : height) = size;
    return true;
  }

  double width = 0.2;
  double height = 0.2;
  double corner = 0;
};

}  // namespace appl::stdlib
