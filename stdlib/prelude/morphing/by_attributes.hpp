#pragma once

#include "stdlib/prelude/morphing/blending.hpp"
#include "stdlib/prelude/morphing/morphing.hpp"

namespace appl::stdlib {

/// Blends the placement and attributes, which is all that two plain groups, or two circles, need.
class ByAttributes : public Morphing {
public:
  ByAttributes(vm::Machine& machine, Picture& picture, Picture& goal, bool of_content)
      : picture_(picture),
        goal_(goal),
        blending_(machine, picture, goal, of_content),
        claim_(machine.claims.join({&picture, "MORPH"})),
        generation_(++claim_->generation) {}

  std::size_t trace(vm::Heap& heap) override {
    heap.mark(&picture_);
    heap.mark(&goal_);
    blending_.mark(heap);
    return sizeof(*this);
  }

  void show(vm::Machine& machine, double t) final {
    if (is_taken_over()) return;
    blending_.show(machine, picture_, t);
    show_content(machine, t);
  }

  void arrive(vm::Machine& machine) final {
    if (is_taken_over()) return;
    take_content(machine);
    for (Picture* cut : {picture_.clip, picture_.matte}) {
      if (cut && cut->origin() == &goal_) cut->set_origin(&picture_);
    }
  }

protected:
  virtual void show_content(vm::Machine& /*machine*/, double /*t*/) {}
  virtual void take_content(vm::Machine& /*machine*/) {}

  void take_goal_content(vm::Machine& machine);
  /// With the goal's members in place of its own.
  void take_goal_whole(vm::Machine& machine);
  /// Its members go, but for the model. A module's group is nothing without them, so its type goes
  /// too.
  void empty_out(vm::Machine& machine, std::unique_ptr<vm::Content> content, const Picture& model);

  Picture& picture_;
  Picture& goal_;
  Blending blending_;

private:
  [[nodiscard]] bool is_taken_over() const { return claim_->generation != generation_; }

  std::shared_ptr<vm::Claim> claim_;
  int generation_;
};

bool is_of_library(const vm::Machine& machine, lang::TypeId type);

/// For two pictures of which either is not flat. It is in deep.cpp.
Morphing& deep_morphing(vm::Machine& machine, Picture& picture, Picture& goal,
                        const Picture& model);

}  // namespace appl::stdlib
