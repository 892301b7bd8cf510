#pragma once

#include "stdlib/prelude/morphing/morphing.hpp"

namespace appl::stdlib {

/// Whether it is a formula that still holds only its glyphs, and shows them all.
bool is_formula(Picture& picture);

/// Adds what takes each glyph on its trip. The formula has the goal's TeX from now on.
void plan_trips(vm::Machine& machine, Picture& formula, Picture& goal,
                const std::vector<Trip>& trips, const Matching& matching, Morphings& all);
/// The same, done at once.
void take_trips(vm::Machine& machine, Picture& formula, Picture& goal,
                const std::vector<Trip>& trips);

}  // namespace appl::stdlib
