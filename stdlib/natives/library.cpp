#include "stdlib/natives/library.hpp"

#include <fmt/format.h>

#include <appl/files.hpp>
#include <filesystem>

namespace appl::stdlib {

Library::Entry Library::add(lang::Role role, std::string_view header, vm::Native native) {
  const bool is_public = !header.starts_with('_') && !header.starts_with("NEW_");
  const lang::DefinitionId id = declared_.emplace_back(
      machine.vocabulary.define_native(role, header, is_public ? unit() : lang::prelude_unit));
  vm::Body& body = machine.dispatcher.body(id);
  body.is_pure = (topic == "maths" || topic == "colours" || topic == "aggregates") &&
                 !header.starts_with("RANDOM") && !header.starts_with("SHUFFLE");
  body.native = std::move(native);
  return {machine.vocabulary.definition(id), body};
}

lang::UnitId Library::unit() const {
  return is_module ? machine.vocabulary.reserve_unit(fmt::format("module {}", topic))
                   : lang::prelude_unit;
}

double extent(const Call& call, std::size_t index) {
  const double number = call.finite(index);
  if (number < 0) vm::fail_kind(call[index], call.word, "a number of 0 or more");
  return number;
}

std::size_t choice(const Call& call, std::size_t index, std::string_view words) {
  return std::get<vm::Choice>(
             to_setting({.word = call.word, .access = {.first = vm::Choice{}}, .choices = words},
                        call[index]))
      .index;
}

std::string script_of(const Call& call) {
  lang::Diagnostic place;
  call.machine.locate(place, call.machine.agenda.current());
  return place.span.file ? place.span.file->name : "";
}

std::string calling_script(const Call& call) {
  const std::string script = script_of(call);
  const auto found = call.machine.stand_in_scripts.find(script);
  return found == call.machine.stand_in_scripts.end() ? script : found->second;
}

std::string read_input(const Call& call, const std::string& name) {
  std::string content = call.machine.host.read_data(name, calling_script(call));
  if (!content.starts_with(R"({"format":"appl-data")"))
    call.machine.data_read.insert(
        std::filesystem::path(beside(calling_script(call), name)).lexically_normal());
  return content;
}

Value with_file(const Call& call, std::size_t index,
                const std::function<Value(const std::string&)>& use) {
  const std::string content = read_input(call, call.text(index));
  try {
    return use(content);
  } catch (const Failure& failure) {
    throw Failure(fmt::format("cannot read {}: {}", call.text(index), failure.what()));
  }
}

}  // namespace appl::stdlib
