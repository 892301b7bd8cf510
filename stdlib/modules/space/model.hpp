#pragma once

#include "stdlib/modules/space/model_file.hpp"
#include "stdlib/natives/library.hpp"

namespace appl::stdlib {

/// A group whose parts can be posed by the animations of its file.
struct Model final : vm::ContentOf<Model, vm::Group> {
  static const vm::ContentKind& description();
  [[nodiscard]] std::span<Picture*> links() override { return parts; }
  [[nodiscard]] bool shows_links() const override { return false; }
  [[nodiscard]] std::unique_ptr<Content> still(vm::Scene& /*scene*/,
                                               Picture& /*picture*/) const override {
    return std::make_unique<vm::Group>();
  }
  [[nodiscard]] std::size_t bytes() const override;
  void record(vm::Record& record) override;

  std::vector<Picture*> parts;
  std::shared_ptr<const std::vector<ModelFile::Animation>> animations =
      std::make_shared<const std::vector<ModelFile::Animation>>();
  std::size_t current = 0;
  double playhead = 0;
};

}  // namespace appl::stdlib
