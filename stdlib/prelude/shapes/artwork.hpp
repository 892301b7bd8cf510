#pragma once

#include "stdlib/natives/library.hpp"

namespace appl::stdlib {

/// A new member of a group, at a place in the group's coordinates.
template <typename Own>
Picture& add_member(vm::Scene& scene, Picture& group, Own content, Point at) {
  return scene.make_in(vm::Context(&group, nullptr, nullptr), std::move(content), at);
}

Box bounds_of(const Artwork::Part& part);

/// Gives a group a member for each of the artwork's parts. `placed` leads from the artwork's
/// coordinates to the group's.
void add_parts(vm::Scene& scene, Picture& group, const Artwork::Part& whole,
               const Transform& placed);

}  // namespace appl::stdlib
