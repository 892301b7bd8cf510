#pragma once

#include "runtime/vm/machine.hpp"

namespace appl::detail {

/// Every word that has a definition, as it is written in a call.
std::vector<std::string> defined_words(const vm::Machine& machine);

/// The definitions of a word, in any role, that are in effect and not replaced; oldest first. A
/// state may be asked for with or without its IS, and a script's type without its NEW.
std::vector<const lang::Definition*> definitions_of(const vm::Machine& machine,
                                                    const std::string& word,
                                                    bool even_unreached = false);

/// Whether it is one of the library's that no script can call.
bool is_internal(const lang::Definition& definition, const lang::Vocabulary& vocabulary);

/// As a call is written.
std::string header_of(const lang::Definition& definition);

/// The comment above it, unless that is about the type that it is a part of.
std::string help_of(const lang::Definition& definition);

}  // namespace appl::detail
