#pragma once

#include "lang/bind/tree.hpp"
#include "lang/bind/vocabulary.hpp"

namespace appl::lang {

/// Finds the parameters that a NEW… command binds, directly or through other commands, and makes
/// every call that gives one a bare name pass that name as a place.
void pass_created_names(BoundUnit& unit, Vocabulary& vocabulary);

}  // namespace appl::lang
