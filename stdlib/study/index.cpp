#include "stdlib/study/index.hpp"

#include "lang/source/spelling.hpp"
#include "lang/syntax/words.hpp"
#include "stdlib/study/tree_walk.hpp"

namespace appl::study {
namespace {

using lang::Expression;
using lang::Item;
using lang::Phrase;
using lang::Role;
using lang::Span;
using lang::Vocabulary;
using Form = Expression::Form;
using Scope = Symbol::Scope;

constexpr std::array roles{Role::Command, Role::Function, Role::Attribute, Role::State};

std::string_view unmarked(std::string_view name) {
  return name.substr(std::min(name.find_first_not_of("@$&"), name.size()));
}

/// What the binder took each token for, by the place where it starts.
class Readings : public TreeWalk {
public:
  std::map<std::uint32_t, std::string> names;
  std::set<std::uint32_t> assigned;
  std::map<std::uint32_t, const lang::BoundCall*> calls;

private:
  bool meet(const lang::Statement& statement) override {
    using enum lang::Statement::Form;
    if (std::ranges::count(std::array{Assign, Create, Let, StartLoop, Count, Walk},
                           statement.form) > 0)
      note_assigned(statement.parts[0]);
    return true;
  }

  void meet(const Expression& expression) override {
    if (expression.call) calls.emplace(expression.span.begin, expression.call.get());
    if (expression.form == Form::Creation) note_assigned(expression.parts[0]);
    if (expression.routine && expression.routine->purpose == lang::Purpose::Lambda)
      note_parameters(*expression.routine);
    if (!is_written(expression)) return;
    // The binder's own names may be spelled like the token that they hold the value of.
    std::string& name = names[expression.span.begin];
    if (name.empty() || !lang::is_hidden(expression.name)) name = expression.name;
  }

  static bool is_written(const Expression& name) {
    if (name.form != Form::Name && name.form != Form::OptionalName) return false;
    const std::string_view token = unmarked(name.span.text());
    const std::string_view spelling = unmarked(lang::spelling_of(name.name));
    return token == spelling ||
           (!lang::is_hidden(name.name) && token.ends_with("_" + std::string(spelling)));
  }

  void note_assigned(const Expression& target) {
    if (is_written(target)) assigned.insert(target.span.begin);
  }

  /// They stand first in its text, in order.
  void note_parameters(const lang::Routine& function) {
    std::size_t at = function.source.text().find('(');
    for (const std::string& parameter : function.parameters) {
      const std::string_view spelling = lang::spelling_of(parameter);
      at = function.source.text().find(spelling, at);
      if (at == std::string_view::npos) return;
      names[function.source.begin + at] = parameter;
      assigned.insert(function.source.begin + at);
      at += spelling.size();
    }
  }
};

class FileIndexer {
public:
  FileIndexer(const lang::BoundFile& file, const Vocabulary& vocabulary,
              std::vector<Occurrence>& all)
      : file_(file), vocabulary_(vocabulary), unit_(file.source->unit), all_(all) {}

  void add_all() {
    readings_.walk(file_.tree);
    for (const Phrase& phrase : file_.phrases) {
      if (phrase.items[0].is("USE")) continue;
      enter(phrase);
      add_items(phrase.items);
    }
  }

private:
  void enter(const Phrase& phrase) {
    const auto declared = file_.declarations.find(&phrase);
    definition_ = declared == file_.declarations.end() ? nullptr : &phrase;
    locals_.clear();
    if (!definition_) return;
    const lang::DefinitionId id = declared->second.main;
    for (const lang::Parameter& parameter : vocabulary_.definition(id).header.parameters) {
      locals_.insert(Vocabulary::qualify(parameter.name, unit_));
      locals_.insert(Vocabulary::qualify(parameter.attribute, unit_));
      if (!parameter.span.file) continue;
      readings_.names[parameter.span.begin] = Vocabulary::qualify(parameter.name, unit_);
      readings_.assigned.insert(parameter.span.begin);
    }
    for (const lang::DefinitionId each : declared->second.all) {
      if (!file_.tree.bodies.contains(each)) continue;
      for (const auto& [name, variable] : file_.tree.bodies.at(each).variables) {
        if (variable.global == lang::no_id) locals_.insert(name);
      }
    }
  }

  void add_items(const std::vector<Item>& items) {
    for (const Item& item : items) {
      if (item.type == Item::Type::Word || item.type == Item::Type::Name)
        add_token(item, items[0].is("GLOBAL") && &item != items.data());
      add_items(item.items);
      for (const Phrase& phrase : item.phrases) add_items(phrase.items);
    }
  }

  void add_token(const Item& item, bool is_declared) {
    if (item.is_any(lang::words::keywords) || item.span.text() != item.text) return;
    if (item.is_picture_name()) return add_picture(item);
    if (const auto read = readings_.names.find(item.span.begin); read != readings_.names.end())
      return add_name(item, read->second);
    const std::string name = Vocabulary::qualify(item.text, unit_);
    const bool is_own_function = item.text.starts_with('@') && locals_.contains(name);
    if (!is_declared && !is_own_function && add_word(item)) return;
    if (item.type == Item::Type::Name || locals_.contains(name) ||
        vocabulary_.find_global(name) != lang::no_id)
      add_name(item, name);
  }

  static Span ending(const Item& item, std::size_t length) {
    return {item.span.file, static_cast<std::uint32_t>(item.span.end - length), item.span.end};
  }

  void add_name(const Item& item, const std::string& name) {
    const bool is_local = lang::is_hidden(name) || locals_.contains(name);
    const Phrase* home = lang::is_hidden(name) && !definition_ ? file_.phrases.data() : definition_;
    all_.push_back(
        {.symbol = {is_local ? Scope::Local : Scope::Global, name, is_local ? home : nullptr},
         .token = item.span,
         .stem = ending(item, unmarked(lang::spelling_of(name)).size()),
         .defines = readings_.assigned.contains(item.span.begin)});
  }

  /// Its prefix may be a type, and what follows PART is a word.
  void add_picture(const Item& item) {
    const std::string prefix = lang::prefix_of(item.text);
    const std::string rest = item.text.substr(prefix.size() + 1);
    if (prefix == "PART" && definition_ && definition_->items[0].is("DEFINETYPE")) {
      all_.push_back({.symbol = {Scope::Word, Vocabulary::qualify(lang::upper_case(rest), unit_)},
                      .token = item.span,
                      .stem = ending(item, rest.size()),
                      .defines = readings_.assigned.contains(item.span.begin),
                      .is_part = true});
      return;
    }
    const lang::TypeId type = vocabulary_.find_type(prefix, unit_);
    if (type != lang::no_id && !vocabulary_.unit(vocabulary_.type(type).unit).library) {
      const std::string& name = vocabulary_.type(type).name;
      const auto end = static_cast<std::uint32_t>(item.span.begin + prefix.size());
      const Span stem{item.span.file, static_cast<std::uint32_t>(end - name.size()), end};
      all_.push_back({{Scope::Word, Vocabulary::qualify(name, unit_)}, stem, stem, is_title(item)});
    }
    const auto read = readings_.names.find(item.span.begin);
    add_name(item,
             read != readings_.names.end() ? read->second : Vocabulary::qualify(item.text, unit_));
  }

  [[nodiscard]] bool is_title(const Item& item) const {
    return definition_ && &title_of(*definition_) == &item;
  }

  /// The word without its alias, its IS, or the NEW that a type has given it; or nothing.
  [[nodiscard]] std::string stem_of(const std::string& written) const {
    const auto [word, unit] =
        vocabulary_.unalias(written, unit_).value_or(std::pair(written, unit_));
    const auto is_type = [&, unit = unit](const std::string& name) {
      return vocabulary_.find_type(name, unit) != lang::no_id;
    };
    if (word.starts_with("NEW") && is_type(word.substr(3))) return word.substr(3);
    for (const Role role : roles) {
      if (vocabulary_.find(role, word, unit)) return word;
    }
    for (const std::string_view prefix : {"", "IS", "ARE", "ISNOT", "ARENOT"}) {
      if (!word.starts_with(prefix)) continue;
      std::string rest = word.substr(prefix.size());
      if (is_type(rest) || vocabulary_.find(Role::State, rest, unit)) return rest;
    }
    return "";
  }

  bool add_word(const Item& item) {
    const std::string stem = stem_of(item.text.substr(item.text.starts_with('@') ? 1 : 0));
    if (stem.empty()) return false;
    const auto call = readings_.calls.find(item.span.begin);
    const bool heads_call =
        call != readings_.calls.end() &&
        lang::spelling_of(vocabulary_.family(call->second->shape.family).word).ends_with(stem);
    all_.push_back({.symbol = {Scope::Word, Vocabulary::qualify(stem, unit_)},
                    .token = item.span,
                    .stem = ending(item, stem.size()),
                    .defines = is_title(item),
                    .call = heads_call ? call->second : nullptr});
    return true;
  }

  const lang::BoundFile& file_;
  const Vocabulary& vocabulary_;
  lang::UnitId unit_;
  std::vector<Occurrence>& all_;
  Readings readings_;
  const Phrase* definition_ = nullptr;
  std::set<std::string> locals_;
};

}  // namespace

Index::Index(const std::deque<lang::BoundFile>& files, const Vocabulary& vocabulary) {
  for (const lang::BoundFile& file : files) FileIndexer(file, vocabulary, occurrences).add_all();
}

const Occurrence* Index::at(const std::string& file, std::size_t offset) const {
  const Occurrence* found = nullptr;
  for (const Occurrence& each : occurrences) {
    if (offset < each.token.begin || offset > each.token.end || each.token.file->name != file)
      continue;
    if (offset < each.token.end) return &each;
    found = &each;
  }
  return found;
}

std::vector<const Occurrence*> Index::all_of(const Symbol& symbol) const {
  std::vector<const Occurrence*> found;
  for (const Occurrence& each : occurrences) {
    if (each.symbol == symbol) found.push_back(&each);
  }
  return found;
}

std::vector<const lang::Definition*> definitions_of(const Vocabulary& vocabulary,
                                                    const std::string& word, lang::UnitId unit) {
  std::vector<const lang::Definition*> found;
  for (const Role role : roles) {
    const std::optional<lang::Reference> family = vocabulary.find(role, word, unit);
    if (!family) continue;
    for (const lang::DefinitionId id : vocabulary.family(family->family).members) {
      const lang::Definition& definition = vocabulary.definition(id);
      if (vocabulary.reaches(family->view, definition)) found.push_back(&definition);
    }
  }
  return found;
}

const Phrase* definition_around(const lang::BoundFile& file, std::size_t offset) {
  for (const auto& [phrase, declaration] : file.declarations) {
    if (declaration.source.begin <= offset && offset <= declaration.source.end &&
        phrase->items[0].is_any(lang::words::definers))
      return phrase;
  }
  return nullptr;
}

const Item& title_of(const Phrase& definition) {
  const std::vector<Item>& items = definition.items;
  if (items.size() == 8 && items[1].is("TYPE") && items[5].is("be")) return items[6];
  const bool is_state =
      items.size() > 2 && items[1].is_picture_name() && !items[0].is("DEFINETYPE");
  return items[std::min<std::size_t>(is_state || items[0].text.ends_with("STATE") ? 2 : 1,
                                     items.size() - 1)];
}

}  // namespace appl::study
