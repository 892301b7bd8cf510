#pragma once

#include "stdlib/modules/pixels/terms.hpp"

namespace appl::stdlib::shading {

/// Compiles a function of x and y, with all that it reads as that is now. What cannot be compiled
/// is an error at its own line.
Shader compile(vm::Machine& machine, Value function);

/// Calls, in a shader that is being compiled. Those of scripts' functions are spelled out.
class Compiler : public Algebra {
public:
  using Algebra::Algebra;

  Term apply(const Term& function, Terms arguments);
  Term call(vm::Site& site, const Terms& arguments);
  // tracing.cpp
  Term trace(vm::Code& code, Terms arguments);
  // built_in.cpp
  Term built_in(std::string_view word, const Terms& arguments);

  /// The last line of the user's that has been come to, which any error is blamed on.
  lang::Span blamed;
  bool is_in_library = false;
  int depth = 0;

private:
  Terms transferred(const vm::Target& target, const Terms& arguments);
  std::optional<Term> call_for_all_places(vm::Site& site, const Terms& arguments);
};

[[noreturn]] void refuse(std::string_view what, std::string help = {});

}  // namespace appl::stdlib::shading
