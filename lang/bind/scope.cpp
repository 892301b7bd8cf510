#include "lang/bind/scope.hpp"

#include <algorithm>

#include "lang/bind/advice.hpp"
#include "lang/bind/mentions.hpp"
#include "lang/source/limits.hpp"

namespace appl::lang {
namespace {

using Storage = Variable::Storage;
using Source = Variable::Source;

bool is_parameter(const Routine& routine, const std::string& name) {
  return std::ranges::count(routine.parameters, name) > 0;
}

bool is_global(const Routine& routine, const std::string& name, const Mentions& mentions) {
  if (is_hidden(name) || is_parameter(routine, name)) return false;
  if (routine.owns_loop_names && mentions.loop_variable) return false;
  return routine.purpose == Purpose::File || routine.globals.contains(name) || !mentions.assigned;
}

/// Whether a closure takes the name as it is at that moment, rather than sharing it.
bool is_copied(const Survey& closure, const std::string& name, const Mentions& mentions) {
  const Routine& routine = *closure.routine;
  if (is_hidden(name) || name == routine.pass_variable) return true;
  if (routine.purpose == Purpose::Branch || routine.shares_all) return false;
  if (closure.set_by_loops.contains(name)) return true;
  return (mentions.kind == Kind::Picture || mentions.kind == Kind::Aggregate) && !mentions.changed;
}

class Resolver {
public:
  Resolver(Vocabulary& vocabulary, UnitId unit) : vocabulary_(vocabulary), unit_(unit) {}

  void declare_assigned_globals(const Survey& survey) {
    for (const auto& [name, mentions] : survey.names) {
      if (mentions.assigned && is_global(*survey.routine, name, mentions))
        vocabulary_.add_global(name);
    }
  }

  /// With `all`, also those that the routine itself changes, and not only its closures.
  void note_shared_globals(const Survey& survey, bool all) {
    for (const auto& [name, mentions] : survey.names) {
      const bool local =
          survey.routine->purpose <= Purpose::State && !is_global(*survey.routine, name, mentions);
      if (((all && mentions.changed) || mentions.needs_cell) && !local &&
          !survey.own.contains(name))
        vocabulary_.shared_globals.insert(name);
    }
    if (survey.routine->purpose != Purpose::File && survey.routine->purpose <= Purpose::State)
      return;
    for (const Survey& closure : survey.closures) note_shared_globals(closure, true);
  }

  void mirror_globals(const Survey& top) const {
    constexpr int most_mirrors = 200;
    if (!vocabulary_.optimises) return;
    int count = 0;
    for (auto& [name, variable] : top.routine->variables) {
      if (variable.storage != Storage::Global || !top.names.at(name).in_loop ||
          vocabulary_.shared_globals.contains(name) || ++count > most_mirrors)
        continue;
      variable.storage = Storage::Register;
      variable.mirrors = true;
    }
  }

  void report_unknown_names(const Survey& survey, bool warning,
                            std::vector<Diagnostic>& mistakes) const {
    for (const auto& [name, mentions] : survey.names) {
      const bool unknown =
          is_global(*survey.routine, name, mentions) && vocabulary_.find_global(name) == no_id;
      if (!unknown || !mentions.first_read.file || mistakes.size() > 10 * max_mistakes) continue;
      std::vector<std::string> known = vocabulary_.globals();
      std::erase_if(known, [&](const std::string& global) {
        return Vocabulary::qualify(std::string(spelling_of(global)), unit_) != global;
      });
      known.insert(known.end(), survey.routine->parameters.begin(),
                   survey.routine->parameters.end());
      for (const auto& [other, use] : survey.names) {
        if (use.assigned && !is_hidden(other)) known.push_back(other);
      }
      mistakes.push_back(
          unknown_name(mentions.first_read, name, std::move(known), vocabulary_, unit_));
      mistakes.back().warning = warning;
    }
  }

  void resolve_outermost(const Survey& survey) {
    Routine& routine = *survey.routine;
    for (const auto& [name, mentions] : survey.names) {
      routine.variables[name] =
          is_global(routine, name, mentions)
              ? Variable{.storage = Storage::Global, .global = vocabulary_.add_global(name)}
              : local(routine, name, mentions);
    }
    resolve_closures(survey);
  }

private:
  Variable local(const Routine& routine, const std::string& name, const Mentions& mentions) {
    Variable variable{.storage = mentions.needs_cell ? Storage::Cell : Storage::Register,
                      .source = is_parameter(routine, name) ? Source::Parameter : Source::Local,
                      .mentions = mentions.count};
    if (mentions.created_by_callee && variable.source == Source::Local)
      variable.global = vocabulary_.add_global(name);
    return variable;
  }

  void resolve_closures(const Survey& outer) {
    for (const Survey& closure : outer.closures) {
      Routine& routine = *closure.routine;
      routine.tests_stylus = outer.routine->tests_stylus;
      for (const auto& [name, mentions] : closure.names) {
        routine.variables[name] =
            closure.own.contains(name)
                ? local(routine, name, mentions)
                : capture(closure, name, mentions, outer.routine->variables.at(name));
      }
      resolve_closures(closure);
    }
  }

  static Variable capture(const Survey& closure, const std::string& name, const Mentions& mentions,
                          Variable& outer) {
    if (is_copied(closure, name, mentions)) {
      // A cell of its own keeps what the closure assigns from one call to the next.
      return {.storage = mentions.changed ? Storage::Cell : Storage::Register,
              .source = Source::Copied,
              .changed = mentions.changed};
    }
    if (outer.storage == Storage::Global) return outer;
    outer.storage = Storage::Cell;
    return {.storage = Storage::Cell, .source = Source::Shared, .changed = mentions.changed};
  }

  Vocabulary& vocabulary_;
  UnitId unit_;
};

}  // namespace

void resolve_scopes(BoundUnit& bound, Vocabulary& vocabulary, UnitId unit, Manner manner,
                    std::vector<Diagnostic>& mistakes) {
  std::vector<Survey> surveys;
  std::set<std::string> read_by_definitions;
  if (vocabulary.unit(unit).loaded && manner != Manner::Restored)
    read_by_definitions.insert(vocabulary.globals().begin(), vocabulary.globals().end());
  for (auto& [id, routine] : bound.bodies) {
    for (const auto& [name, mentions] : surveys.emplace_back(survey(routine, {})).names) {
      if (is_global(routine, name, mentions)) read_by_definitions.insert(name);
    }
  }
  surveys.push_back(survey(bound.top, read_by_definitions));

  Resolver resolver(vocabulary, unit);
  for (const Survey& each : surveys) resolver.declare_assigned_globals(each);
  for (const std::string& name : bound.top.globals) vocabulary.add_global(name);
  for (const Survey& each : surveys) {
    if (manner == Manner::Restored) break;
    resolver.report_unknown_names(each, manner == Manner::Typed && each.routine != &bound.top,
                                  mistakes);
  }
  for (const Survey& each : surveys) resolver.resolve_outermost(each);
  for (const Survey& each : surveys)
    resolver.note_shared_globals(each, each.routine != &bound.top || manner != Manner::Whole);
  if (manner == Manner::Whole) resolver.mirror_globals(surveys.back());
}

}  // namespace appl::lang
