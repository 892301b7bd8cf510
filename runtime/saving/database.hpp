#pragma once

#include "runtime/vm/machine.hpp"

/// SAVE and RESTORE. docs/saved-data.md gives the format.
namespace appl::saved {

/// `path` is where it will be kept, which the names of other files in it are relative to.
std::string save_database(vm::Machine& machine, const std::string& path = {});

/// The names and places of the strands that are under way, other than the one that is saving.
std::vector<std::string> strands_left_out(const vm::Machine& machine);

/// Throws Failure, having changed nothing, if the text cannot be restored.
void restore_database(vm::Machine& machine, const std::string& name, const std::string& text,
                      const std::string& script = {});

/// Declares the words and names that a file holds, if it exists yet, so that a script which
/// RESTOREs it can be checked. None takes effect. Throws SourceError.
void foresee_restore(vm::Machine& machine, const std::string& name, const std::string& script);

}  // namespace appl::saved
