#include "stdlib/study/constants.hpp"

#include "lang/source/limits.hpp"
#include "lang/source/spelling.hpp"
#include "runtime/frame/colour.hpp"
#include "stdlib/natives/library.hpp"
#include "stdlib/study/tree_walk.hpp"

namespace appl::study {
namespace {

using lang::Expression;
using Form = Expression::Form;

/// Each constant that the expression may give, or that a list of it may hold.
void find_constants(const Expression& value, bool in_lists, std::vector<const Expression*>& found) {
  if (value.form == Form::Constant) found.push_back(&value);
  if (value.form == Form::Closure && value.routine->purpose == lang::Purpose::Formula)
    find_constants(value.routine->body[0].parts[0], in_lists, found);
  if (value.form != Form::Choice && !(value.form == Form::List && in_lists)) return;
  for (const Expression& part : std::span(value.parts).subspan(value.form == Form::Choice ? 1 : 0))
    find_constants(part, in_lists, found);
}

std::vector<const Expression*> constants_in(const Expression& value, bool in_lists) {
  std::vector<const Expression*> found;
  find_constants(value, in_lists, found);
  return found;
}

class ConstantChecker : public TreeWalk {
public:
  ConstantChecker(vm::Machine& machine, std::vector<lang::Diagnostic>& mistakes)
      : machine_(machine), vocabulary_(machine.vocabulary), mistakes_(mistakes) {
    const lang::FamilyId replace =
        vocabulary_.find(lang::Role::Command, "REPLACE", lang::prelude_unit).value().family;
    for (const lang::DefinitionId id : vocabulary_.family(replace).members) {
      const lang::Definition& setter = vocabulary_.definition(id);
      if (!setter.source.file || setter.header.parameters.empty()) continue;
      (is_librarys(id) ? set_by_library_ : set_by_script_)
          .insert(setter.header.parameters[0].attribute_family);
    }
  }

private:
  bool meet(const lang::Statement& statement) override {
    if (statement.form == lang::Statement::Form::Assign &&
        statement.parts[0].form == Form::AttributeOf)
      check_setting(statement.parts[0].parts[0], statement.parts[1], true);
    return statement.form != lang::Statement::Form::Try;
  }

  void meet(const Expression& expression) override {
    if (expression.form == Form::Primitive && expression.primitive == lang::Primitive::Bind)
      check_setting(expression.parts[0], expression.parts.back(), true);
    if (expression.form == Form::Call && expression.call) check_call(expression);
  }

  [[nodiscard]] bool is_librarys(lang::DefinitionId id) const {
    return vocabulary_.unit(vocabulary_.definition(id).unit).library;
  }

  void check_call(const Expression& call) {
    const auto& [shape, candidates] = *call.call;
    if (!std::ranges::all_of(candidates,
                             [&](const auto& each) { return is_librarys(each.definition); }))
      return;
    const std::string& word = vocabulary_.family(shape.family).word;
    const bool sets = lang::is_one_of(word, "ANIMATE REPLACE") && !call.parts.empty() &&
                      call.parts[0].form == Form::AttributeOf;
    for (std::size_t at = 0; at < call.parts.size(); ++at) {
      if (sets && lang::is_one_of(shape.arguments[at].lead, word == "REPLACE" ? "by" : "from to"))
        check_setting(call.parts[0].parts[0], call.parts[at], word == "REPLACE");
      const auto takes_colour = [&](const lang::Candidate& candidate) {
        const lang::Header& header = vocabulary_.definition(candidate.definition).header;
        return parameter_takes_colour(header.parameters[candidate.reading.uses[at].parameter]);
      };
      if (!sets && std::ranges::all_of(candidates, takes_colour))
        check_colours(call.parts[at], word);
    }
  }

  /// An animation need not refuse a number that is out of range.
  void check_setting(const Expression& attribute, const Expression& value, bool with_numbers) {
    if (attribute.form != Form::Reference) return;
    const lang::FamilyId id = attribute.reference.family;
    const lang::Family& family = vocabulary_.family(id);
    if (set_by_script_.contains(id) || set_by_script_.contains(lang::no_id) ||
        !std::ranges::all_of(family.members, [&](auto member) { return is_librarys(member); }))
      return;
    if (attribute_takes_colour(machine_, family.word)) return check_colours(value, family.word);
    // A module's own picture may take what no row does.
    if (family.members.size() > 1 || set_by_library_.contains(id)) return;
    const std::vector<const vm::Attribute*> rows = rows_of(machine_, family.word);
    for (const Expression* constant : constants_in(value, false)) {
      const auto* text = std::get_if<std::string>(&constant->constant);
      const auto* number = std::get_if<double>(&constant->constant);
      if (text) check_rows(rows, *constant, vm::make_text(machine_.heap, *text));
      if (number && with_numbers) check_rows(rows, *constant, *number);
    }
  }

  void check_rows(const std::vector<const vm::Attribute*>& rows, const Expression& constant,
                  vm::Value value) {
    std::optional<vm::ScriptError> refusal;
    for (const vm::Attribute* row : rows) {
      try {
        stdlib::to_setting(*row, value);
        return;
      } catch (const vm::ScriptError& error) {
        refusal = error;
      }
    }
    if (refusal) report(refusal->diagnostic, constant, lang::split_words(rows.back()->choices));
  }

  void check_colours(const Expression& value, const std::string& user) {
    for (const Expression* constant : constants_in(value, true)) {
      const auto* text = std::get_if<std::string>(&constant->constant);
      if (!text || parse_colour(*text)) continue;
      try {
        vm::to_colour(vm::make_text(machine_.heap, *text), user);
      } catch (const vm::ScriptError& error) {
        report(error.diagnostic, *constant, colour_names());
      }
    }
  }

  void report(lang::Diagnostic mistake, const Expression& constant,
              const std::vector<std::string>& choices) {
    if (mistakes_.size() > lang::max_mistakes) return;
    mistake.span = constant.span;
    const auto* text = std::get_if<std::string>(&constant.constant);
    if (const std::string nearest = text ? lang::nearest_word(*text, choices) : "";
        !nearest.empty())
      mistake.fix = lang::Fix{constant.span, "'" + nearest + "'"};
    mistakes_.push_back(std::move(mistake));
  }

  vm::Machine& machine_;
  const lang::Vocabulary& vocabulary_;
  std::vector<lang::Diagnostic>& mistakes_;
  /// Attributes that have a REPLACE in APPL. `no_id` stands for any.
  std::set<lang::FamilyId> set_by_library_, set_by_script_;
};

}  // namespace

std::vector<const vm::Attribute*> rows_of(const vm::Machine& machine, std::string_view attribute) {
  std::vector<const vm::Attribute*> rows;
  for (const vm::Attribute* row : machine.scene.styles) {
    if (row->word == attribute) rows.push_back(row);
  }
  for (const vm::ContentKind* kind : machine.scene.kinds) {
    for (const vm::Attribute& row : kind->attributes) {
      if (row.word == attribute) rows.push_back(&row);
    }
  }
  return rows;
}

bool attribute_takes_colour(const vm::Machine& machine, std::string_view attribute) {
  if (lang::is_one_of(attribute, "INK SHADE")) return true;
  const std::vector<const vm::Attribute*> rows = rows_of(machine, attribute);
  return !rows.empty() && std::ranges::all_of(rows, [](const vm::Attribute* row) {
    const vm::Setting& sort = row->access.first;
    return !row->takes_shader &&
           (std::holds_alternative<Paint>(sort) || std::holds_alternative<Colour>(sort));
  });
}

bool parameter_takes_colour(const lang::Parameter& parameter) {
  return lang::is_one_of(parameter.name, "colour paint COLOURS");
}

void check_constants(const lang::BoundUnit& tree, vm::Machine& machine,
                     std::vector<lang::Diagnostic>& mistakes) {
  ConstantChecker(machine, mistakes).walk(tree);
}

}  // namespace appl::study
