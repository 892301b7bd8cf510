#pragma once

#include "lang/bind/tree.hpp"
#include "runtime/vm/machine.hpp"

namespace appl::study {

/// The library's rows for an attribute: one for every picture, or one for each kind that has it.
std::vector<const vm::Attribute*> rows_of(const vm::Machine& machine, std::string_view attribute);
/// Whether the library takes a text for a colour there.
bool attribute_takes_colour(const vm::Machine& machine, std::string_view attribute);
bool parameter_takes_colour(const lang::Parameter& parameter);

/// Finds the constants that the library would refuse if it came to them, outside a TRY.
void check_constants(const lang::BoundUnit& tree, vm::Machine& machine,
                     std::vector<lang::Diagnostic>& mistakes);

}  // namespace appl::study
