// The library's help, outside a conversation.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <appl/console.hpp>
#include <appl/tools.hpp>
#include <sstream>

#include "lang/source/spelling.hpp"
#include "runtime/engine/state.hpp"
#include "runtime/engine/words.hpp"
#include "stdlib/install.hpp"
#include "stdlib/manual/manual.hpp"
#include "stdlib/modules.hpp"

namespace appl {
namespace {

using Definitions = std::vector<const lang::Definition*>;

constexpr std::string_view preface = R"(# Library reference

Every word of the prelude and of the modules, with what `HELP` and `appl help` say of it.
[Headers and calls](language.md#headers-and-calls) explains the forms, in which `= …` gives a default.
`./dev docs` makes this page from the library's comments and help, so change those.
)";

std::string unindented(const std::string& text, std::size_t indent) {
  std::string lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);)
    lines += line.substr(std::min(indent, line.find_first_not_of(' '))) + "\n";
  return lines;
}

std::string as_prose(const std::string& text) {
  std::string escaped;
  bool in_code = false;
  for (const char byte : unindented(text, std::string::npos)) {
    if (byte == '`') in_code = !in_code;
    if (!in_code && std::string_view("\\*<$_").find(byte) != std::string_view::npos)
      escaped += '\\';
    escaped += byte;
  }
  return escaped;
}

/// Each form, with its comment.
std::string forms_of(const Definitions& definitions) {
  std::string text;
  std::set<std::string> headers;
  for (const lang::Definition* definition : definitions) {
    const std::string header = detail::header_of(*definition);
    if (!headers.insert(header + definition->help).second) continue;
    text += fmt::format("- `{}`", fmt::join(lang::split_words(header), " "));
    std::istringstream comment(as_prose(detail::help_of(*definition)));
    for (std::string line; std::getline(comment, line);)
      text += (text.ends_with('`') ? "<br>\n  " : "\n  ") + line;
    text += "\n";
  }
  return text;
}

std::string entry_for(const stdlib::Manual::Article& article, const vm::Machine& machine) {
  const std::vector<std::string> words = lang::split_words(article.words);
  std::string forms;
  for (const std::string& word : words) forms += forms_of(detail::definitions_of(machine, word));
  std::istringstream given(article.forms);
  for (std::string form; std::getline(given, form);) forms += fmt::format("- `{}`\n", form);
  std::string text = fmt::format("\n### {}\n", fmt::join(words, ", "));
  if (!forms.empty()) text += "\n" + forms;
  if (!article.text.empty()) text += "\n" + as_prose(article.text);
  if (!article.example.empty()) text += "\n```\n" + unindented(article.example, 4) + "```\n";
  return text;
}

/// The public definitions of a module, in the order of its source.
Definitions definitions_in(const std::string& module, const lang::Vocabulary& vocabulary) {
  const lang::UnitId unit = vocabulary.find_unit("module " + module);
  Definitions found;
  for (int id = 0; id < vocabulary.definition_count(); ++id) {
    const lang::Definition& definition = vocabulary.definition(id);
    if (definition.unit == unit && !definition.help.empty() &&
        !detail::is_internal(definition, vocabulary))
      found.push_back(&definition);
  }
  return found;
}

}  // namespace

std::string library_help(const std::string& query) {
  Host host;
  Engine engine(host);
  Console console(engine);
  std::set<std::string> modules;
  const detail::EngineState plain(&host, {}, stdlib::standard_library());
  for (const auto& [module, words] : stdlib::module_words(plain.machine.vocabulary)) {
    if (words.contains(lang::upper_case(query)) && engine.load("USE " + module))
      modules.insert(module);
  }
  const std::string help = console.help(query);
  return modules.empty()
             ? help
             : fmt::format("{}\nSee also: USE {}\n", help, fmt::join(modules, ", USE "));
}

std::string library_reference() {
  Host host;
  detail::EngineState state(&host, {}, stdlib::standard_library());
  std::vector<std::string> topics, modules;
  std::string body;
  for (const auto& [topic, subject] : stdlib::manual(state.machine).topics) {
    topics.push_back(fmt::format("[{0}](#help-{0})", topic));
    body += fmt::format("\n## HELP {}\n\n{}{}.\n", topic, lang::upper_case(subject.substr(0, 1)),
                        subject.substr(1));
    for (const stdlib::Manual::Article& article : stdlib::manual(state.machine).articles) {
      if (article.topic == topic) body += entry_for(article, state.machine);
    }
  }
  for (const auto& [module, words] : stdlib::module_words(state.machine.vocabulary)) {
    modules.push_back(fmt::format("[{0}](#use-{0})", module));
    detail::EngineState user(&host, {}, stdlib::standard_library());
    user.compile_film({"", "USE " + module});
    body += fmt::format("\n## USE {}\n\n{}", module,
                        forms_of(definitions_in(module, user.machine.vocabulary)));
  }
  return fmt::format("{}\n**The prelude:**\n{}\n\n**Modules:**\n{}\n{}", preface,
                     fmt::join(topics, " ·\n"), fmt::join(modules, " ·\n"), body);
}

}  // namespace appl
