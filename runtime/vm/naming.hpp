#pragma once

#include "runtime/vm/machine.hpp"

namespace appl::vm {

/// Whether a global can be written in the main script or the conversation.
bool is_in_sight(const Machine& machine, const std::string& global);

/// The shortest way from a global to the picture with this number, like `P.dots[3]` or
/// `HAND of P.clock`. Empty if there is none.
std::string expression_for(Machine& machine, std::uint64_t picture);

/// How a script would name the picture, or else what and where it is.
std::string name_of(Machine& machine, Picture& picture);

}  // namespace appl::vm
