#pragma once

#include "runtime/picture/detail.hpp"

namespace appl::vm {

/// Has MAKEPARTS make the parts of groups that have come near, and deletes those of the rest.
class Unfolding {
public:
  explicit Unfolding(Machine& machine) : machine_(machine) {}

  /// For the screen. `start` runs whenever there are new parts. It gives its last survey.
  Survey update(const std::function<void()>& start = [] {});
  /// For one picture, as if it were on show.
  void update(Picture& picture);
  /// What a new stand-in's parts are to take their random numbers from.
  double next_seed();

private:
  class Making;

  Survey settle(const std::function<void(Detail&)>& look, const std::function<void()>& start);
  void unfold(Picture& group);

  Machine& machine_;
  bool is_making_ = false;
};

}  // namespace appl::vm
