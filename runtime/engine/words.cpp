// What can be written, and how it is defined.
#include "runtime/engine/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <appl/console.hpp>

#include "lang/source/spelling.hpp"
#include "lang/syntax/words.hpp"
#include "runtime/engine/state.hpp"
#include "runtime/vm/naming.hpp"

namespace appl {
namespace {

using lang::Role;

constexpr std::array roles{Role::Command, Role::Function, Role::Attribute, Role::State};

std::vector<std::string> words_with_role(const vm::Machine& machine, Role role) {
  std::vector<std::string> words = machine.vocabulary.words(role, machine.main_unit);
  std::erase_if(words, [&](const std::string& word) {
    return !machine.vocabulary.find(role, word, machine.main_unit);
  });
  if (role != Role::State) return words;
  for (std::string& word : words) word.insert(0, "IS");
  return words;
}

/// The library's private names mean nothing to its users.
std::string for_users(const lang::Header& header) {
  std::string text = header.text;
  for (const lang::Parameter& parameter : header.parameters) {
    if (!parameter.optional()) continue;
    const std::string_view fallback =
        parameter.fallback.front().span.through(parameter.fallback.back().span).text();
    if (const std::size_t at = text.find(fallback);
        at != std::string::npos && fallback.find('_') != std::string::npos)
      text.replace(at, fallback.size(), "…");
  }
  std::erase(text, '_');
  return text;
}

}  // namespace

std::vector<std::string> detail::defined_words(const vm::Machine& machine) {
  std::set<std::string> words;
  for (const Role role : roles) {
    for (std::string& word : words_with_role(machine, role)) words.insert(std::move(word));
  }
  return {words.begin(), words.end()};
}

std::vector<const lang::Definition*> detail::definitions_of(const vm::Machine& machine,
                                                            const std::string& word,
                                                            bool even_unreached) {
  const lang::Vocabulary& vocabulary = machine.vocabulary;
  const lang::UnitId view = machine.main_unit;
  std::vector<const lang::Definition*> found;
  const auto add = [&](Role role, const std::string& spelling) {
    const std::optional<lang::Reference> family = vocabulary.find(role, spelling, view);
    if (!family) return;
    for (const lang::DefinitionId id : vocabulary.family(family->family).members) {
      const lang::Definition& definition = vocabulary.definition(id);
      const bool replaced =
          definition.unit != lang::prelude_unit && machine.dispatcher.successor(id) != lang::no_id;
      if ((even_unreached || machine.dispatcher.order_of(id) > 0) && !replaced &&
          !is_internal(definition, vocabulary) && vocabulary.reaches(family->view, definition))
        found.push_back(&definition);
    }
  };
  for (const Role role : roles) add(role, word);
  if (word.starts_with("IS")) add(Role::State, word.substr(2));
  const lang::TypeId type = vocabulary.find_type(word, view);
  if (found.empty() && type != lang::no_id && vocabulary.type(type).unit != lang::prelude_unit)
    add(Role::Command, "NEW" + word);
  return found;
}

bool detail::is_internal(const lang::Definition& definition, const lang::Vocabulary& vocabulary) {
  const lang::Header& header = definition.header;
  const auto is_of_private = [](const lang::Parameter& parameter) {
    return parameter.attribute.starts_with('_');
  };
  return vocabulary.unit(definition.unit).library &&
         (header.word.starts_with('_') || header.word.starts_with("NEW_") ||
          std::ranges::any_of(header.parameters, is_of_private));
}

std::string detail::header_of(const lang::Definition& definition) {
  const lang::Header& header = definition.header;
  std::string text =
      definition.source.file && definition.source.file->library ? for_users(header) : header.text;
  if (header.role == Role::State)
    text.insert(std::min(text.find(" " + header.word), text.size() - 1) + 1, "IS");
  if (header.variadic) text.insert(text.size() - (text.ends_with(')') ? 1 : 0), ", …");
  return text;
}

std::string detail::help_of(const lang::Definition& definition) {
  if (!definition.stored || !definition.source.text().starts_with("DEFINETYPE"))
    return definition.help;
  return fmt::format("A part of what NEW{} makes.",
                     lang::prefix_of(definition.header.parameters[0].name));
}

std::vector<Console::Spelling> Console::spellings() const {
  const vm::Machine& machine = state_.machine;
  std::vector<Spelling> all;
  const auto add = [&](const std::vector<std::string>& words, bool starts_statement,
                       bool follows = true) {
    for (const std::string& word : words) all.push_back({word, starts_statement, follows});
  };
  for (const Role role : roles)
    add(words_with_role(machine, role), role == Role::Command, role != Role::Command);
  for (const auto list : {lang::words::definers, lang::words::special_commands})
    add(lang::split_words(list), true, false);
  add(lang::split_words(lang::words::keywords), true);
  add(lang::split_words(lang::words::ordinals), false);
  add(lang::split_words(lang::words::connectives), false);
  add(lang::split_words(lang::words::selectors), false);
  for (const std::string& type : machine.vocabulary.type_names(machine.main_unit))
    all.push_back({"IS" + type});
  for (const std::string& name : machine.vocabulary.globals()) {
    if (vm::is_in_sight(machine, name)) all.push_back({std::string(lang::spelling_of(name)), true});
  }
  return all;
}

std::vector<Console::Source> Console::sources(const std::string& word) const {
  std::vector<Source> sources;
  for (const lang::Definition* definition : detail::definitions_of(state_.machine, word)) {
    const lang::Span source = definition->source;
    sources.push_back(source.file ? Source{lang::source_of(*definition), source.file->name, false,
                                           !source.file->library}
                                  : Source{detail::header_of(*definition), "", true});
  }
  return sources;
}

bool Console::is_replaced(int definition) const {
  return state_.machine.dispatcher.successor(definition) != lang::no_id;
}

}  // namespace appl
