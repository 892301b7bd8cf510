#include <fmt/format.h>

#include "lang/source/spelling.hpp"
#include "lang/source/utf8.hpp"
#include "lang/syntax/grammar.hpp"
#include "lang/syntax/words.hpp"
#include "stdlib/modules.hpp"
#include "stdlib/study/navigation.hpp"

namespace appl {
namespace {

using lang::Item;
using study::Occurrence;
using Scope = study::Symbol::Scope;

/// Whether a word, a state or a type is written so, in the library or anywhere that is asked for.
bool is_taken(const lang::Vocabulary& vocabulary, const std::string& word, bool by_library) {
  const auto counts = [&](lang::UnitId unit) {
    return !by_library || vocabulary.unit(unit).library;
  };
  for (int id = 0; id < vocabulary.definition_count(); ++id) {
    const lang::Definition& definition = vocabulary.definition(id);
    const lang::Header& header = definition.header;
    if (!counts(definition.unit) || vocabulary.unit(definition.unit).is_reserved) continue;
    if (word.starts_with('_') && vocabulary.unit(definition.unit).library) continue;
    if (header.word == word || (header.constructor && header.word == "NEW" + word) ||
        (header.role == lang::Role::State && "IS" + header.word == word))
      return true;
  }
  return vocabulary.find_type(word, lang::prelude_unit) != lang::no_id;
}

const Occurrence& renamable_at(Study::State& state, const std::string& file, std::size_t offset) {
  const Occurrence* here = state.index().at(file, offset);
  if (!here) throw Failure("there is no word or name here to rename");
  const std::string spelling(lang::spelling_of(here->symbol.name));
  const lang::Vocabulary& vocabulary = state.vocabulary();
  const int global = vocabulary.find_global(here->symbol.name);
  const bool is_librarys = here->symbol.scope == Scope::Word
                               ? is_taken(vocabulary, spelling, true)
                               : here->symbol.scope == Scope::Global && global != lang::no_id &&
                                     static_cast<std::size_t>(global) < state.bare.globals;
  if (is_librarys)
    throw Failure(fmt::format("{} is the library's, so it cannot be renamed", spelling));
  return *here;
}

std::optional<Item> token_in(const lang::SourceFile& text) {
  try {
    const std::vector<Item> items = lang::read_items(text);
    if (items.size() == 1 && items[0].text == text.text) return items[0];
  } catch (const lang::SourceError&) {
    // It is no token at all.
  }
  return std::nullopt;
}

/// The spelling of a name says what it holds, so the new one must say the same.
void check_spelling(const std::string& old, const std::string& name) {
  const lang::SourceFile before{"", old};
  const lang::SourceFile after{"", name};
  const std::optional<Item> was = token_in(before);
  const std::optional<Item> is = token_in(after);
  if (is && is->type == Item::Type::Connective)
    throw Failure(fmt::format("`{}` is a connective, so it cannot be a name", name));
  for (const std::string_view list :
       {lang::words::keywords, lang::words::definers, lang::words::special_commands,
        lang::words::ordinals, lang::words::selectors}) {
    if (lang::is_one_of(name, list)) throw Failure(fmt::format("{} is a keyword", name));
  }
  if (was && is && is->type == was->type && lang::kind_of_name(*is) == lang::kind_of_name(*was) &&
      (is->type != Item::Type::Word || lang::upper_case(name) == name))
    return;
  throw Failure(was && was->type == Item::Type::Word ? "this needs one word in capitals"
                : was && was->is_picture_name()
                    ? "a picture's name has a prefix and a dot, like P.ball"
                    : "this needs one word that starts with a small letter");
}

void check_free(Study::State& state, const std::vector<const Occurrence*>& all,
                const std::string& name) {
  const study::Symbol& symbol = all[0]->symbol;
  const auto is_elsewhere = [&](const Occurrence* each) {
    return each->token.file != all[0]->token.file;
  };
  if (name.starts_with('_') && std::ranges::any_of(all, is_elsewhere))
    throw Failure(
        "a name that starts with _ is private to its file, but this one is used in others");
  bool is_used = is_taken(state.vocabulary(), name, false) && !name.starts_with('_');
  for (const Occurrence& other : state.index().occurrences) {
    const std::string_view spelling = lang::spelling_of(other.symbol.name);
    if (spelling.substr(spelling.starts_with('@') ? 1 : 0) !=
        name.substr(name.starts_with('@') ? 1 : 0))
      continue;
    // A local is harmed only by what is mentioned in its own definition.
    const auto* home = symbol.definition;
    const bool is_apart =
        home && home->items[0].is_any(lang::words::definers) &&
        (other.token.file != home->span.file || other.token.begin < home->span.begin ||
         other.token.begin > home->items.back().span.end);
    is_used = is_used || !is_apart;
  }
  if (is_used) throw Failure(fmt::format("{} is in use already", name));
}

/// In a header, a picture's prefix says which pictures the definition is for.
void check_prefix(const Study::State& state, const Occurrence& here, const std::string& name) {
  const lang::UnitId unit = here.token.file->unit;
  const auto type_of = [&](std::string_view picture) {
    return state.vocabulary().type_of_prefix(picture, unit);
  };
  const lang::Phrase* home = here.symbol.definition;
  const auto is_it = [&](const Item& item) {
    return item.text == here.token.text() ||
           std::ranges::count(item.items, here.token.text(), &Item::text) > 0;
  };
  if (lang::prefix_of(name) == "PART" && home)
    throw Failure("PART would make it a part of its type");
  if (home && std::ranges::any_of(home->items, is_it) &&
      type_of(name) != type_of(here.token.text()))
    throw Failure("a parameter's prefix says which pictures it takes, so it must stay as it is");
}

}  // namespace

Stretch Study::renamable(std::size_t offset) const {
  return study::stretch_of(renamable_at(*state_, state_->script().source->name, offset).stem);
}

std::vector<Edit> Study::renamed(const std::string& file, std::size_t offset,
                                 const std::string& name) const {
  const Occurrence& here = renamable_at(*state_, file, offset);
  const std::string old(lang::spelling_of(here.symbol.name));
  const std::string mark = old.substr(0, old.find_first_not_of("@$&"));
  std::string stem = name.substr(name.starts_with(mark) ? mark.size() : 0);
  const std::vector<const Occurrence*> all = state_->index().all_of(here.symbol);
  if (std::ranges::any_of(all, &Occurrence::is_part)) stem = lang::upper_case(stem);
  if (mark + stem == old) return {};
  check_spelling(old, mark + stem);
  check_free(*state_, all, mark + stem);
  if (here.symbol.scope != Scope::Word && old.find('.') != std::string::npos)
    check_prefix(*state_, here, stem);
  std::vector<Edit> edits;
  for (const Occurrence* each : all)
    edits.push_back({study::stretch_of(each->stem), each->is_part ? lang::lower_case(stem) : stem});
  return edits;
}

}  // namespace appl
