#pragma once

#include "stdlib/modules/space/solid.hpp"

namespace appl::stdlib {

/// A mesh that morph targets and joints bend. Its sources are the joints.
struct Skin final : SolidOf<Skin> {
  struct Rigging {
    std::shared_ptr<const Mesh> mesh = finished({});
    std::vector<double> influences{};  ///< As ModelFile's.
    std::vector<std::shared_ptr<const Mesh>> targets{};
  };

  static const vm::ContentKind& description();
  [[nodiscard]] std::unique_ptr<Content> still(vm::Scene& scene, Picture& picture) const override;
  [[nodiscard]] std::size_t bytes() const override;
  void record(vm::Record& record) override;

  std::shared_ptr<const Rigging> rigging = std::make_shared<const Rigging>();
  std::vector<Placing> unbindings;
  std::vector<double> weights;

private:
  bool has_news(vm::Scene& scene, Picture& picture) override;
  Form build(vm::Scene& scene, Picture& picture) override;

  std::vector<Placing> poses_;  ///< What each joint does to the points that follow it.
};

}  // namespace appl::stdlib
