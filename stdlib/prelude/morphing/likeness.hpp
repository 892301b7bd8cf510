#pragma once

#include "stdlib/natives/library.hpp"

namespace appl::stdlib {

/// Brings a picture and its members up to date, as the end of the frame would.
void bring_up_to_date(vm::Machine& machine, Picture& picture);

/// A copy of how a picture looks now, which nothing holds, in the same place. It has no LETs,
/// behaviours or types but the prelude's, and follows nothing. That of a collection is a group.
Picture& likeness_of(vm::Machine& machine, Picture& picture);

/// A line that follows points stays where it is, and has a place of its own.
void stop_following(vm::Scene& scene, Picture& line);

/// Gives a picture the prelude's types that another has beyond that of its content.
void copy_built_in_types(vm::Machine& machine, const Picture& from, Picture& to);

}  // namespace appl::stdlib
