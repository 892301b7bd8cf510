#pragma once

#include "stdlib/natives/library.hpp"

namespace appl::stdlib {

/// A text becomes a group of lines, of words, of letters. Other pictures are left as they are.
void take_apart(vm::Machine& machine, Picture& picture);

/// The letters or glyphs in a picture, in order.
std::vector<Picture*> symbols_in(vm::Scene& scene, Picture& picture);

/// A new member of a group, at a place in the group's coordinates.
Picture& add_member(vm::Scene& scene, Picture& group, vm::Shape shape, Point at);

}  // namespace appl::stdlib
