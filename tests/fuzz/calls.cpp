#include "tests/fuzz/calls.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "runtime/engine/state.hpp"
#include "stdlib/install.hpp"
#include "stdlib/modules.hpp"

namespace appl::test {
namespace {

using Words = std::vector<std::string>;

constexpr std::string_view cast = R"(
NEWCIRCLE P.a; NEWRECTANGLE P.b at 1,0; NEWPT P.c at 0,1; NEWLINE P.d from P.a to P.c
NEWCURVE P.e through [[0, 0], [1, 1], [2, 0]]; NEWTEXT P.f as 'a b'; NEWGROUP P.g as [P.b]
NEWPIX P.h; NEWSTAR P.new; NEWARC P.newer; x = 1; LIST = [1, 2, 3]
)";

const Words usual_scalars{"1", "2", "3", "0.5", "0.1", "0"};
const Words scalars{"-1",     "-0.5",   "1e-300",   "1e300",         "-1e300",       "3e9",
                    "1e19",   "LOG(0)", "SQRT(-1)", "NONE",          "TRUE",         "''",
                    "'a'",    "'red'",  "'é b'",    "'left'",        "'add'",        "'both'",
                    "'held'", "1e6",    "'free'",   "'M0 0 L1 1 Z'", "RGB(1, 0, 0)", "x"};
const Words aggregates{"LIST",
                       "[0.5, 1]",
                       "[[0, 0], [1, 1], [1, 0]]",
                       "[]",
                       "[0]",
                       "[[]]",
                       "[0, 0, 0]",
                       "[NONE, 1]",
                       "[1e300, -1e300]",
                       "[LOG(0), SQRT(-1)]",
                       "['red', 'blue']",
                       "['a': 1]",
                       "[[0, 0], [0, 0]]",
                       "[[1e300, 0], [0, 1]]"};
const Words pictures{
    "P.new", "P.newer",           "P.a",    "P.b",    "P.c",         "P.d", "P.e", "P.f", "P.g",
    "P.h",   "[P.a, P.c, P.new]", "SCREEN", "CAMERA", "SYSTEMORIGIN"};
const Words functions{"@SIN", "(@(t) 1e300)", "(@(t) NONE)", "(@(s, t) [s, t])",
                      "@X",   "@DO x = 2 END"};
const Words attributes{"X", "ANGLE", "SCALE", "WIDTH", "POSITION", "FILL", "OPACITY"};

struct Module {
  std::string opening;
  std::vector<lang::Header> headers;
};

Module read_module(const std::string& name) {
  Module module{name.empty() ? "" : "USE " + name, {}};
  Host host;
  detail::EngineState state(&host, {}, stdlib::standard_library());
  state.compile_film({"", module.opening});
  const lang::Vocabulary& vocabulary = state.machine.vocabulary;
  const lang::UnitId unit =
      name.empty() ? lang::prelude_unit : vocabulary.find_unit("module " + name);
  for (int id = 0; id < vocabulary.definition_count(); ++id) {
    const lang::Definition& definition = vocabulary.definition(id);
    if (definition.unit == unit && definition.header.text.find('_') == std::string::npos)
      module.headers.push_back(definition.header);
  }
  module.opening += cast;
  return module;
}

/// The prelude comes first.
const std::vector<Module>& modules() {
  static const std::vector<Module> all = [] {
    std::vector<Module> read{read_module("")};
    Host host;
    const detail::EngineState state(&host, {}, stdlib::standard_library());
    for (const auto& [name, words] : stdlib::module_words(state.machine.vocabulary))
      read.push_back(read_module(name));
    return read;
  }();
  return all;
}

std::string value_of(lang::Kind kind, Choices& choices) {
  using enum lang::Kind;
  if (kind == Any) kind = std::array{Scalar, Scalar, Aggregate, Picture}[choices.below(4)];
  if (kind == Picture) return pictures[choices.below(choices.below(2) == 0 ? 2 : pictures.size())];
  if (kind == Aggregate) return choices.one_of(aggregates);
  if (kind == Function) return choices.one_of(functions);
  return "(" + choices.one_of(choices.below(3) < 2 ? usual_scalars : scalars) + ")";
}

std::string argument_for(const lang::Parameter& parameter, Choices& choices) {
  const bool place = parameter.name.starts_with('&');
  const std::string type = lang::prefix_of(parameter.name);
  if (parameter.attribute.empty() && parameter.type != lang::no_id) return "P." + type;
  if (parameter.attribute.empty() && !place) return value_of(parameter.kind, choices);
  const bool any = place || parameter.attribute.starts_with('@');
  const std::string attribute = any ? choices.one_of(attributes) : parameter.attribute;
  return attribute + " of " + value_of(lang::Kind::Picture, choices);
}

std::string call_of(const lang::Header& header, Choices& choices) {
  Words arguments;
  std::string naming;
  for (const lang::Parameter& parameter : header.parameters) {
    if (parameter.optional() && parameter.lead != "," && choices.below(3) == 0) break;
    const bool made = arguments.empty() && header.word.starts_with("NEW") &&
                      parameter.kind == lang::Kind::Picture;
    // What a constructor makes is named for its type, so that later calls can ask for one.
    if (made) naming = fmt::format("; P.newer = P.new; P.new = P.{}", header.word.substr(3));
    arguments.push_back(parameter.lead + " " +
                        (made ? "P." + header.word.substr(3) : argument_for(parameter, choices)));
  }
  if (header.role == lang::Role::State) {
    arguments.insert(arguments.begin() + 1, "IS" + header.word);
    return fmt::format("PRINT {}", fmt::join(arguments, " "));
  }
  const bool brackets =
      header.role == lang::Role::Function && header.notation == lang::Notation::Brackets;
  const std::string call = brackets ? fmt::format("{}({})", header.word, fmt::join(arguments, ""))
                                    : fmt::format("{} {}", header.word, fmt::join(arguments, " "));
  if (header.role == lang::Role::Command) return call + naming;
  if (header.role == lang::Role::Function || choices.below(3) == 0) return "PRINT " + call;
  return call + " = " +
         value_of(choices.below(2) == 0 ? lang::Kind::Scalar : lang::Kind::Any, choices);
}

}  // namespace

std::vector<std::string> generate_calls(Choices& choices) {
  const Module& module = modules()[choices.below(2) * choices.below(modules().size())];
  Words calls{module.opening};
  while (!choices.are_used_up()) {
    const std::vector<lang::Header>& headers =
        (choices.below(4) == 0 ? modules()[0] : module).headers;
    const lang::Header& header = headers[choices.below(headers.size())];
    for (const lang::Header& maker : headers) {
      const auto wants = [&](const lang::Parameter& parameter) {
        return parameter.type != lang::no_id &&
               "NEW" + lang::prefix_of(parameter.name) == maker.word;
      };
      if (maker.word != header.word && std::ranges::any_of(header.parameters, wants) &&
          choices.below(3) == 0)
        calls.push_back(call_of(maker, choices));
    }
    calls.push_back(call_of(header, choices));
  }
  return calls;
}

}  // namespace appl::test
