// A whole file: its direct commands, then the bodies of its definitions.
#include <fmt/format.h>

#include "lang/bind/binder.hpp"
#include "lang/syntax/words.hpp"

namespace appl::lang {
namespace {

Purpose purpose_of(Role role) {
  constexpr std::array purposes{Purpose::Command, Purpose::Function, Purpose::Attribute,
                                Purpose::State};
  return purposes[static_cast<std::size_t>(role)];
}

/// Adds the names that follow GLOBAL anywhere in these phrases.
void find_globals(std::span<const Phrase> phrases, UnitId unit, std::set<std::string>& names) {
  for (const Phrase& phrase : phrases) {
    for (const Item& item : std::span(phrase.items).subspan(1)) {
      if (phrase.items[0].is("GLOBAL")) names.insert(Vocabulary::qualify(item.text, unit));
      find_globals(item.phrases, unit, names);
    }
  }
}

}  // namespace

BoundUnit Binder::bind(const std::vector<Phrase>& phrases, const Declarations& declarations,
                       int arguments) {
  for (int number = 1; number <= arguments; ++number)
    file_names_.insert(bound_.top.parameters.emplace_back("$" + std::to_string(number)));
  for (const auto& [phrase, declaration] : declarations)
    pending_.insert(declaration.all.begin(), declaration.all.end());
  find_globals(phrases, unit_, file_names_);
  // Direct commands come first, so that bodies know which upper-case words are the file's names.
  body_ = {.routine = &bound_.top};
  bound_.top.owns_loop_names = manner_ == Manner::Statements;
  for (const Phrase& phrase : phrases) {
    const Item& first = phrase.items[0];
    if (const auto found = declarations.find(&phrase); found != declarations.end()) {
      bound_.top.body.push_back(definition(found->second));
    } else if (!first.is_any(words::definers) && !first.is_any("NEWATTRIBUTE USE")) {
      const bool bare =
          manner_ == Manner::Expression || (manner_ == Manner::Typed && is_bare_expression(phrase));
      bound_.top.body.push_back(bare ? shown(phrase) : whole_statement(phrase));
    }
    bound_.top.body.push_back(make_statement(Statement::Form::EndCommand, phrase.span));
  }
  for (const auto& [phrase, declaration] : declarations) {
    std::set<const Phrase*> failed = std::exchange(bound_.failed, {});
    try {
      bind_body(declaration);
    } catch (const SourceError& error) {
      mistakes_.push_back(error.diagnostic);
    }
    // A structured type binds copies of its phrases, and those are gone.
    if (declaration.form == Declaration::Form::StructuredType && !bound_.failed.empty()) {
      bound_.failed.clear();
      for (const Phrase& own : declaration.body) failed.insert(&own);
    }
    failed.merge(bound_.failed);
    bound_.failed = std::move(failed);
  }
  return std::move(bound_);
}

/// The statement that makes a declaration take effect.
Statement Binder::definition(const Declaration& declaration) {
  std::vector<Statement> steps;
  if (declaration.unit != no_id) {
    steps.push_back(
        {.form = Statement::Form::RunUnit, .span = declaration.span, .id = declaration.unit});
  }
  for (const DefinitionId id : declaration.all) {
    steps.push_back({.form = Statement::Form::Define, .span = declaration.span, .id = id});
    pending_.erase(id);
  }
  if (declaration.form == Declaration::Form::Stored) {
    try {
      Cursor cursor(declaration.fallback, declaration.span);
      steps[0].parts = nodes(assigned_value(cursor));
      cursor.expect_end();
    } catch (const SourceError& error) {
      mistakes_.push_back(error.diagnostic);
    }
  }
  return make_block(declaration.span, std::move(steps));
}

Routine& Binder::start_body(const Declaration& declaration, DefinitionId id) {
  const Header& header = vocabulary_.definition(id).header;
  Routine& routine = bound_.bodies[id];
  routine.name = (header.role == Role::State && !is_hidden(header.word) ? "IS" : "") +
                 std::string(spelling_of(header.word));
  routine.purpose = purpose_of(header.role);
  routine.span = header.span;
  routine.inspectable = manner_ == Manner::Typed || manner_ == Manner::Restored;
  body_ = {.routine = &routine, .declaration = &declaration};
  setting_ = {.purpose = routine.purpose};
  for (const Parameter& parameter : header.parameters) {
    if (parameter.passing == Passing::Attribute) {
      routine.parameters.push_back(parameter.attribute.starts_with('@')
                                       ? Vocabulary::qualify(parameter.attribute, unit_)
                                       : hidden("attribute", Kind::Any, header.span).name);
    }
    routine.parameters.push_back(Vocabulary::qualify(parameter.name, unit_));
  }
  body_.names.insert(routine.parameters.begin(), routine.parameters.end());
  return routine;
}

void Binder::bind_body(const Declaration& declaration) {
  if (declaration.form == Declaration::Form::StructuredType)
    return bind_structured_type(declaration);
  if (declaration.form != Declaration::Form::Program && declaration.form != Declaration::Form::Type)
    return;
  Routine& routine = start_body(declaration, declaration.main);
  routine.type = declaration.type;
  routine.parts = declaration.parts;
  for (const Parameter& parameter : vocabulary_.definition(declaration.main).header.parameters) {
    if (!parameter.optional()) continue;
    const Expression name =
        make_name(Vocabulary::qualify(parameter.name, unit_), parameter.kind, parameter.span);
    try {
      Cursor cursor(parameter.fallback, parameter.span);
      Argument fallback = argument(cursor, "");
      cursor.expect_end();
      if (!may_fit(fallback.value.kind, name.kind)) reread_word(fallback);
      routine.body.push_back(assign(name, std::move(fallback.value), Statement::Form::Default));
    } catch (const SourceError& error) {
      mistakes_.push_back(error.diagnostic);
    }
  }
  routine.body.push_back(make_block(declaration.span, program(declaration.body)));
}

}  // namespace appl::lang
