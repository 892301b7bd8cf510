#pragma once

#include "lang/bind/tree.hpp"
#include "lang/bind/vocabulary.hpp"
#include "lang/source/diagnostic.hpp"

namespace appl::lang {

/// Decides from the text where every name lives, and what each closure captures. Reports the names
/// that are read and never given a value; in a typed definition, as warnings.
void resolve_scopes(BoundUnit& bound, Vocabulary& vocabulary, UnitId unit, Manner manner,
                    std::vector<Diagnostic>& mistakes);

}  // namespace appl::lang
