#pragma once

#include "stdlib/prelude/morphing/morphing.hpp"

namespace appl::stdlib {

/// From three of a call's arguments: its pairs, its arcs and its manners.
Matching matching_in(const Call& call, std::size_t first);

/// Adds what gives a formula other TeX, in its own place and colours.
void plan_rewording(vm::Machine& machine, Picture& formula, const std::string& tex,
                    const Matching& matching, Morphings& all);

}  // namespace appl::stdlib
