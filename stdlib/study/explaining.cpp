// What is shown of the word or the name under the pointer.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sstream>

#include "lang/source/spelling.hpp"
#include "lang/syntax/words.hpp"
#include "runtime/engine/words.hpp"
#include "stdlib/manual/manual.hpp"
#include "stdlib/modules.hpp"
#include "stdlib/study/navigation.hpp"

namespace appl {
namespace {

using lang::Item;
using Passage = Study::Passage;

/// In help, the lines of an example are indented.
void add_help(Passage& passage, const std::string& help, std::size_t indent) {
  std::istringstream lines(help);
  for (std::string line; std::getline(lines, line);) {
    line.erase(0, indent);
    const bool is_example = line.starts_with("  ");
    (is_example ? passage.example : passage.prose) += line.substr(is_example ? 2 : 0) + "\n";
  }
}

/// Forms with no help of their own stand with the passage before.
std::vector<Passage> passages_on(const std::vector<const lang::Definition*>& definitions,
                                 const std::string& word, const vm::Machine& machine) {
  std::vector<Passage> passages(1);
  for (const stdlib::Manual::Article& article : stdlib::manual(machine).articles) {
    if (!lang::is_one_of(word, article.words)) continue;
    passages[0].forms += article.forms;
    add_help(passages[0], article.text + article.example, 2);
  }
  std::set<std::string> seen;
  for (const lang::Definition* definition : definitions) {
    const std::string header = detail::header_of(*definition);
    const std::string help = detail::help_of(*definition);
    if (!seen.insert(header + help).second) continue;
    if (!help.empty()) add_help(passages.emplace_back(), help, 0);
    (definition->unit == lang::prelude_unit && help.empty() ? passages[0] : passages.back())
        .forms += header + "\n";
  }
  if (passages[0].forms.empty() && passages[0].prose.empty()) passages.erase(passages.begin());
  return passages;
}

const Item* item_at(const std::vector<Item>& items, std::size_t offset) {
  for (const Item& item : items) {
    if (const Item* inner = item_at(item.items, offset)) return inner;
    for (const lang::Phrase& phrase : item.phrases) {
      if (const Item* inner = item_at(phrase.items, offset)) return inner;
    }
    if (item.span.begin <= offset && offset < item.span.end) return &item;
  }
  return nullptr;
}

Passage passage_on_name(const study::Occurrence& name, const study::Index& index) {
  const Item spelled{.type = Item::Type::Name,
                     .text = std::string(lang::spelling_of(name.symbol.name))};
  const bool is_aggregate =
      !spelled.is_picture_name() && spelled.text[0] >= 'A' && spelled.text[0] <= 'Z';
  const bool is_local = name.symbol.scope == study::Symbol::Scope::Local;
  Passage passage{
      .prose = fmt::format("A {} name for {}.", is_local ? "local" : "global",
                           describe(is_aggregate ? lang::Kind::Aggregate : kind_of_name(spelled)))};
  if (const study::Occurrence* first = study::first_assignment(index, name.symbol)) {
    constexpr std::size_t longest = 200;
    const std::string_view line = detail::trimmed(lang::position_of(first->token).line_text);
    if (line.size() <= longest) passage.forms = std::string(line) + "\n";
  }
  return passage;
}

}  // namespace

std::vector<Passage> Study::help(const std::string& word) const {
  const vm::Machine& machine = state_->machine();
  const std::vector<std::string> modules = stdlib::modules_with(word, machine.vocabulary);
  std::vector<Passage> passages =
      passages_on(detail::definitions_of(machine, word, true), word, machine);
  if (passages.empty() && !modules.empty()) {
    Study user(state_->host);
    user.read({"", "USE " + modules[0]});
    passages = user.help(word);
    passages.push_back({.prose = fmt::format("It needs USE {}.", fmt::join(modules, " or USE "))});
  }
  return passages;
}

std::optional<Study::Explanation> Study::explanation(std::size_t offset) const {
  const lang::BoundFile& script = state_->script();
  const study::Index& index = state_->index();
  if (const study::Occurrence* here = index.at(script.source->name, offset)) {
    const Stretch subject = study::stretch_of(here->token);
    if (here->symbol.scope != study::Symbol::Scope::Word)
      return Explanation{subject, {passage_on_name(*here, index)}};
    const std::vector<const lang::Definition*> definitions =
        study::definitions_at(*here, state_->vocabulary());
    const std::string word =
        definitions.empty() ? std::string(here->token.text()) : definitions[0]->header.word;
    const bool is_state = !definitions.empty() && definitions[0]->header.role == lang::Role::State;
    std::vector<Passage> passages =
        passages_on(definitions, is_state ? "IS" + word : word, state_->machine());
    if (!passages.empty()) return Explanation{subject, std::move(passages)};
  }
  for (const lang::Phrase& phrase : script.phrases) {
    const Item* item = item_at(phrase.items, offset);
    if (!item || item->type != Item::Type::Word) continue;
    if (std::vector<Passage> passages = help(item->text); !passages.empty())
      return Explanation{study::stretch_of(item->span), std::move(passages)};
  }
  return std::nullopt;
}

}  // namespace appl
