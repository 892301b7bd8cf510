#pragma once

#include "stdlib/study/state.hpp"

namespace appl::study {

/// Those that fit its call, if it heads one; else all of the word's. The oldest is first.
std::vector<const lang::Definition*> definitions_at(const Occurrence& word,
                                                    const lang::Vocabulary& vocabulary);

/// May be null.
const Occurrence* first_assignment(const Index& index, const Symbol& name);

}  // namespace appl::study
