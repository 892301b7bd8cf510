#include "lang/compile/echoes.hpp"

#include <algorithm>

#include "lang/source/spelling.hpp"
#include "lang/source/utf8.hpp"

namespace appl::lang {

void Echoes::note(const BoundFile& file) {
  for (const Phrase& phrase : file.phrases) note_phrase(phrase);
  for (const Phrase* phrase : file.tree.failed) note_names(phrase->items);
  for (const auto& [phrase, declaration] : file.declarations) {
    if (declaration.is_stand_in) note_words(*phrase);
  }
}

void Echoes::note_phrase(const Phrase& phrase) {
  if (phrase.is_spoilt()) {
    const auto block = std::ranges::find(phrase.items, Item::Type::Block, &Item::type);
    spoilt_.push_back(phrase.span.through(block[-1].span));
    // A block's place is that of its END.
    if (block != phrase.items.end()) spoilt_.push_back(block->span);
  }
  note_blocks(phrase.items);
}

void Echoes::note_blocks(const std::vector<Item>& items) {
  for (const Item& item : items) {
    note_blocks(item.items);
    for (const Phrase& phrase : item.phrases) note_phrase(phrase);
  }
}

void Echoes::note_names(const std::vector<Item>& items) {
  for (const Item& item : items) {
    note_names(item.items);
    if (item.type == Item::Type::Name || item.type == Item::Type::Word) names_.insert(item.text);
    if (!item.spoilt || item.type != Item::Type::Symbol) continue;
    // It could not be read, so whatever looks like a name may be one.
    std::string text(item.span.text());
    const auto parts_names = [](char byte) {
      return byte > 0 && !is_part_of_word(byte) && !is_one_of({&byte, 1}, ". @ $ &");
    };
    std::ranges::replace_if(text, parts_names, ' ');
    for (std::string& name : split_words(text)) names_.insert(std::move(name));
  }
}

void Echoes::note_words(const Phrase& definition) {
  note_names(definition.items);
  words_.insert("INHERITED");
  const bool is_state = definition.items[0].text.ends_with("STATE");
  const std::size_t at = std::min<std::size_t>(is_state ? 2 : 1, definition.items.size() - 1);
  const std::string_view written = definition.items[at].span.text();
  for (const std::string& word : {prefix_of(written), upper_case(prefix_of(written))}) {
    for (const char* prefix : {"", "IS", "ISNOT", "ARE", "ARENOT", "NEW"})
      words_.insert(prefix + word);
  }
  note_parts(definition.items);
}

void Echoes::note_parts(const std::vector<Item>& items) {
  for (const Item& item : items) {
    if (item.is_picture_name() && prefix_of(item.text) == "PART")
      words_.insert(upper_case(item.text.substr(item.text.find('.') + 1)));
    for (const Phrase& phrase : item.phrases) note_parts(phrase.items);
  }
}

bool Echoes::has(const Diagnostic& mistake) const {
  const std::string& word = mistake.lacked_word;
  if (!word.empty() && (lacks_file_ || words_.contains(word))) return true;
  // A function that a faulty header or statement would have named.
  if (!word.empty() && names_.contains("@" + word)) return true;
  return std::ranges::any_of(spoilt_, [&](Span span) {
    return span.file == mistake.span.file && span.begin <= mistake.span.begin &&
           mistake.span.begin <= span.end;
  });
}

}  // namespace appl::lang
