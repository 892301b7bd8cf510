#include "stdlib/native/library.hpp"

namespace appl::stdlib {

Library::Entry Library::add(lang::Role role, std::string_view header, vm::Native native) {
  const lang::DefinitionId id =
      declared_.emplace_back(machine.vocabulary.define_native(role, header));
  vm::Body& body = machine.dispatcher.body(id);
  body.native = std::move(native);
  return {machine.vocabulary.definition(id), body};
}

double extent(const Call& call, std::size_t index) {
  const double number = call.finite(index);
  if (number < 0) vm::fail_kind(call[index], call.word, "a number of 0 or more");
  return number;
}

}  // namespace appl::stdlib
