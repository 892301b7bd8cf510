#pragma once

#include "stdlib/natives/library.hpp"

namespace appl::stdlib {

/// Any outline at all.
struct Freeform : vm::ContentOf<Freeform> {
  explicit Freeform(std::shared_ptr<const Path> own_path = std::make_shared<const Path>(),
                    std::shared_ptr<const Symbol> own_symbol = {})
      : path(std::move(own_path)), symbol(std::move(own_symbol)) {}
  static const vm::ContentKind& description();

  [[nodiscard]] bool is_centred() const override { return false; }
  void dress(vm::Style& style, Colour ink) const override;
  std::shared_ptr<const Path> outline(vm::Scene& scene, Picture& picture) override;
  [[nodiscard]] std::size_t bytes() const override {
    return sizeof(*this) + path->points.size() * sizeof(Point) / path.use_count();
  }
  void record(vm::Record& record) override;
  [[noreturn]] void refuse(const Picture& picture, std::string_view attribute) const override;

  std::shared_ptr<const Path> path;
  std::shared_ptr<const Symbol> symbol;  ///< If it is a letter, or a glyph of a formula.
  double size = 1;  ///< A factor on the path, by which those follow their FONTSIZE.
};

}  // namespace appl::stdlib
