#pragma once

#include "stdlib/natives/library.hpp"

namespace appl::stdlib {

/// A new member of a group, at a place in the group's coordinates.
template <typename Own>
Picture& add_member(vm::Scene& scene, Picture& group, Own content, Point at) {
  return scene.make_in(vm::Context(&group, nullptr, nullptr), std::move(content), at);
}

}  // namespace appl::stdlib
