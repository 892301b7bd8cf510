#pragma once

#include "stdlib/natives/library.hpp"

namespace appl::stdlib {

/// Takes a picture's placement and attributes to those of a goal, which has the same origin. It
/// changes only what differs, and lets go of whatever another change or a LET is seen to set. It
/// must act after all other changes in each frame, and so its film does not depend on their order.
class Blending {
public:
  /// With `of_content`, their contents are of one kind, and its attributes blend too.
  Blending(vm::Machine& machine, Picture& picture, const Picture& goal, bool of_content);

  void show(vm::Machine& machine, Picture& picture, double t);
  /// The turn and scale that it plans for the picture, if they can be undone all the way; else
  /// none.
  [[nodiscard]] Transform turn_at(double t) const;
  void mark(vm::Heap& heap) const;

private:
  struct Row {
    const vm::Attribute* attribute;
    vm::Setting from;
    vm::Setting to;
  };

  void give_way(vm::Machine& machine, const Picture& picture);

  std::vector<Row> rows_;
  vm::Placement start_, end_;
  vm::Facets taken_ = vm::NoFacets;
  double shown_ = 0;
};

}  // namespace appl::stdlib
