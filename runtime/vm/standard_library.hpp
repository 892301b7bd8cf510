#pragma once

#include "lang/compile/compile_file.hpp"

namespace appl::vm {

class Machine;

/// What a machine is given, so that the runtime need not know what is in the library.
struct StandardLibrary {
  /// Gives a new machine the prelude.
  void (*install)(Machine& machine);
  /// Throws SourceError if there is none of that name.
  lang::LoadedSource (*module)(const std::string& name);
  /// Says which mistakes may come from a missing USE.
  void (*advise)(std::vector<lang::Diagnostic>& mistakes, const lang::Vocabulary& vocabulary);
};

}  // namespace appl::vm
