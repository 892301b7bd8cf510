#pragma once

#include "stdlib/natives/library.hpp"

namespace appl::stdlib {

/// A group that shows nodes which were worked out earlier: an old scene, or a stage of a MORPH.
struct Drawn final : vm::ContentOf<Drawn, vm::Group> {
  explicit Drawn(std::vector<Node> own_nodes = {}, bool with_effects = false)
      : nodes(std::move(own_nodes)), effects_within(with_effects) {}
  static const vm::ContentKind& description();

  std::shared_ptr<const Path> outline(vm::Scene& scene, Picture& picture) override;
  void capture(vm::Capturer& capturer, Picture& picture, const vm::Placement& placed,
               float opacity) override;
  [[nodiscard]] bool has_ink() const override { return true; }
  void capture_ink(vm::Capturer& capturer, Picture& picture) override;
  [[nodiscard]] bool has_own_effects() const override { return effects_within; }
  [[nodiscard]] std::size_t bytes() const override;
  void record(vm::Record& record) override { record.nodes("nodes", nodes); }

  std::vector<Node> nodes;
  bool effects_within;
};

}  // namespace appl::stdlib
