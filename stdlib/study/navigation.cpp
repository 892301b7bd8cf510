// Finding one's way about a script.
#include "stdlib/study/navigation.hpp"

#include "lang/source/spelling.hpp"
#include "lang/syntax/words.hpp"
#include "runtime/frame/colour.hpp"

namespace appl {
namespace {

using lang::Item;
using study::Occurrence;
using study::stretch_of;

std::optional<Stretch> file_used_at(const Study::State& state, std::size_t offset) {
  for (const lang::Phrase& phrase : state.script().phrases) {
    if (phrase.items.size() < 2 || !phrase.items[0].is("USE")) continue;
    const Item& name = phrase.items[1];
    if (offset < name.span.begin || offset > name.span.end) continue;
    try {
      const lang::LoadedSource source = state.machine().source_for(
          {name.text, name.type != Item::Type::Text, name.span.file->name});
      const auto is_main = [&](const lang::SourceFile& file) {
        return file.name.ends_with("/" + name.text + ".appl");
      };
      const auto main = std::ranges::find_if(source.files, is_main);
      const lang::SourceFile& file = main == source.files.end() ? source.files[0] : *main;
      return Stretch{file.name, 0, 0, file.library};
    } catch (const lang::SourceError&) {
      return std::nullopt;
    }
  }
  return std::nullopt;
}

void find_swatches(const std::vector<Item>& items, std::vector<Study::Swatch>& swatches) {
  for (const Item& item : items) {
    find_swatches(item.items, swatches);
    for (const lang::Phrase& phrase : item.phrases) find_swatches(phrase.items, swatches);
    if (item.type != Item::Type::Text || item.text == "none") continue;
    const bool is_quoted = item.span.text().starts_with('\'');
    const std::optional<Colour> colour =
        is_quoted || items.size() == 1 ? parse_colour(item.text) : std::nullopt;
    const std::uint32_t quote = is_quoted ? 1 : 0;
    if (colour)
      swatches.push_back(
          {stretch_of({item.span.file, item.span.begin + quote, item.span.end - quote}), *colour});
  }
}

Study::Heading heading_of(const lang::Phrase& phrase, const lang::Declaration& declaration,
                          const lang::Vocabulary& vocabulary) {
  const lang::Header& header = vocabulary.definition(declaration.main).header;
  const Item& title = study::title_of(phrase);
  const bool is_type = declaration.type != lang::no_id;
  return {is_type ? vocabulary.type(declaration.type).name : header.text,
          is_type ? Study::Sort::Type : study::sort_of(header.role), stretch_of(declaration.source),
          stretch_of(title.span)};
}

}  // namespace

Study::Sort study::sort_of(lang::Role role) {
  using enum Study::Sort;
  constexpr std::array sorts{Command, Function, Attribute, State};
  return sorts[static_cast<std::size_t>(role)];
}

std::vector<const lang::Definition*> study::definitions_at(const Occurrence& word,
                                                           const lang::Vocabulary& vocabulary) {
  std::vector<const lang::Definition*> found;
  if (word.call) {
    for (const lang::Candidate& each : word.call->candidates)
      found.push_back(&vocabulary.definition(each.definition));
    return found;
  }
  const std::string_view token = word.token.text();
  const std::string stem(lang::spelling_of(word.symbol.name));
  for (const std::string& spelling :
       {std::string(token.substr(token.starts_with('@') ? 1 : 0)), stem, "NEW" + stem}) {
    if (found.empty()) found = definitions_of(vocabulary, spelling, word.token.file->unit);
  }
  return found;
}

const Occurrence* study::first_assignment(const Index& index, const study::Symbol& name) {
  const std::vector<const Occurrence*> all = index.all_of(name);
  const auto found = std::ranges::find_if(all, &Occurrence::defines);
  return found == all.end() ? nullptr : *found;
}

std::vector<Stretch> Study::definitions(std::size_t offset) const {
  if (const std::optional<Stretch> file = file_used_at(*state_, offset)) return {*file};
  const study::Index& index = state_->index();
  const Occurrence* here = index.at(state_->script().source->name, offset);
  if (!here) return {};
  std::vector<Stretch> places;
  if (here->symbol.scope == study::Symbol::Scope::Word) {
    // The newest is tried first.
    for (const lang::Definition* definition : study::definitions_at(*here, state_->vocabulary())) {
      if (definition->source.file)
        places.insert(places.begin(), stretch_of(definition->header.span));
    }
  }
  if (const Occurrence* first =
          places.empty() ? study::first_assignment(index, here->symbol) : nullptr)
    places.push_back(stretch_of(first->token));
  return places;
}

std::vector<Study::Mention> Study::mentions(const std::string& file, std::size_t offset) const {
  const Occurrence* here = state_->index().at(file, offset);
  if (!here) return {};
  std::vector<Mention> all;
  for (const Occurrence* each : state_->index().all_of(here->symbol))
    all.push_back({stretch_of(each->stem), each->defines});
  return all;
}

std::vector<Study::Heading> Study::outline() const {
  const lang::BoundFile& script = state_->script();
  std::vector<Heading> headings;
  std::set<std::string> named;
  for (const lang::Phrase& phrase : script.phrases) {
    const std::vector<Item>& items = phrase.items;
    const auto add = [&](const Item& title, Sort sort) {
      if (!detail::trimmed(title.text).empty() &&
          (sort == Sort::Scene || named.insert(title.text).second))
        headings.push_back({title.text, sort, stretch_of(phrase.span), stretch_of(title.span)});
    };
    if (const auto declared = script.declarations.find(&phrase);
        declared != script.declarations.end()) {
      if (!items[0].is("USE") && !declared->second.is_stand_in)
        headings.push_back(heading_of(phrase, declared->second, state_->vocabulary()));
    } else if (items.size() < 2) {
      continue;
    } else if (items[0].is("SCENE") && items[1].type == Item::Type::Text) {
      add(items[1], Sort::Scene);
    } else if (items[0].is("PARAMETER")) {
      add(items[1], Sort::Parameter);
    } else if (items[1].is("=")) {
      add(items[0], Sort::Name);
    } else if (items[0].text.starts_with("NEW") && items[1].is_picture_name()) {
      add(items[1], Sort::Name);
    }
  }
  return headings;
}

std::vector<Study::Swatch> Study::swatches() const {
  std::vector<Swatch> all;
  for (const lang::Phrase& phrase : state_->script().phrases) find_swatches(phrase.items, all);
  return all;
}

}  // namespace appl
