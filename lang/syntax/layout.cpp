#include "lang/syntax/layout.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "lang/source/diagnostic.hpp"
#include "lang/source/limits.hpp"
#include "lang/source/spelling.hpp"
#include "lang/syntax/grammar.hpp"
#include "lang/syntax/words.hpp"

namespace appl::lang {
namespace {

using Type = Item::Type;

std::ptrdiff_t count_of(const Phrase& phrase, std::string_view list) {
  return std::ranges::count_if(phrase.items, [&](const Item& item) { return item.is_any(list); });
}

/// Whether the phrase so far is the `ELSE` or `ELSEIF c THEN` that divides a block.
bool divides_block(const Phrase& phrase) {
  const std::vector<Item>& items = phrase.items;
  if (items[0].is("ELSE") && items.size() == 1) return true;
  const bool else_if = items[0].is("ELSEIF") || (items[0].is("ELSE") && items[1].is("IF"));
  return else_if && items.back().is("THEN") && count_of(phrase, "THEN") == 1;
}

class Layout {
public:
  Layout(std::vector<Item> items, int depth) : items_(std::move(items)), depth_(depth) {}

  std::vector<Phrase> read_file() {
    std::vector<Phrase> phrases = read_until_end();
    if (!done()) {
      reject(peek().span, "this END closes nothing",
             "THEN or DO opens a block only at the end of a line; one statement needs no END");
    }
    return phrases;
  }

  /// Inside brackets lines do not matter, except in the block of an action.
  std::vector<Item> read_bracketed() {
    std::vector<Item> items;
    while (!done()) {
      if (peek().type == Type::LineEnd) {
        ++next_;
      } else {
        take_into(items);
        if (items.back().is("@DO")) items.push_back(read_block(items.back()));
      }
    }
    return items;
  }

private:
  [[nodiscard]] bool done() const { return next_ >= items_.size(); }
  [[nodiscard]] const Item& peek(std::size_t ahead = 0) const {
    static const Item end_of_file;
    return next_ + ahead < items_.size() ? items_[next_ + ahead] : end_of_file;
  }
  [[nodiscard]] bool at_separator() const { return peek().type == Type::LineEnd || peek().is(";"); }

  void take_into(std::vector<Item>& items) {
    Item& item = items.emplace_back(std::move(items_[next_++]));
    if (!item.items.empty())
      item.items = Layout(std::move(item.items), depth_ + 1).read_bracketed();
  }

  std::vector<Phrase> read_until_end() {
    std::vector<Phrase> phrases;
    while (true) {
      while (!done() && at_separator()) ++next_;
      if (done() || peek().is("END")) return phrases;
      phrases.push_back(read_phrase());
    }
  }

  Item read_block(const Item& opener) {
    if (++depth_ > max_nesting) {
      reject(opener.span, fmt::format("blocks are nested more than {} deep", max_nesting));
    }
    Item block{.type = Type::Block, .spaced = true, .span = opener.span};
    block.phrases = read_until_end();
    if (done()) {
      reject_unfinished(opener.span, fmt::format("this {} has no END", opener.text),
                        "add END after the last statement that belongs to it");
    }
    block.span = items_[next_++].span;
    --depth_;
    return block;
  }

  Phrase read_phrase() {
    Phrase phrase{.span = peek().span};
    if (peek().type == Type::Label) phrase.label = items_[next_++].text;
    check_case();
    while (!ends(phrase)) {
      take_into(phrase.items);
      if (opens_block(phrase)) phrase.items.push_back(read_block(phrase.items.back()));
    }
    if (phrase.items.empty()) reject(phrase.span, "this label has no statement");
    phrase.span = phrase.span.through(phrase.items.back().span);
    check_opener(phrase);
    if (phrase.items[0].is_any(words::definers)) {
      phrase.items.push_back(read_block(phrase.items[0]));
    } else {
      check_alone(phrase);
    }
    return phrase;
  }

  /// Skips the line ends that a statement runs on over.
  bool ends(const Phrase& phrase) {
    if (peek().type == Type::LineEnd && !done()) {
      std::size_t ahead = 0;
      while (next_ + ahead < items_.size() && peek(ahead).type == Type::LineEnd) ++ahead;
      if (phrase.label.empty() && !asks_for_more(phrase.items.back()) &&
          !runs_on(std::span(items_).subspan(next_ + ahead)))
        return true;
      next_ += ahead;
    }
    if (done() || peek().is(";") || peek().is("END") || peek().type == Type::Label) return true;
    return !phrase.items.empty() && peek().is_any("ELSE ELSEIF") &&
           count_of(phrase, "THEN") <= count_of(phrase, "ELSE ELSEIF") - starts_with_else(phrase);
  }

  static int starts_with_else(const Phrase& phrase) {
    return phrase.items[0].is_any("ELSE ELSEIF") ? 1 : 0;
  }

  [[nodiscard]] bool opens_block(const Phrase& phrase) const {
    const Item& last = phrase.items.back();
    if (last.is("@DO")) return true;
    if (!phrase.label.empty()) return false;
    if (last.is_any("TOGETHER TRY")) return true;
    return last.is_any("THEN ELSE DO") && at_separator() && !divides_block(phrase);
  }

  /// Caught here, because a block word in the wrong case would else show up as a stray END.
  void check_case() const {
    const Item& first = peek();
    if (first.is("/") || (first.is("#") && peek(1).type != Type::Round))
      reject(first.span, "this is not a statement", "a comment starts with //");
    if (first.type != Type::Name && first.type != Type::Connective && first.type != Type::Word)
      return;
    const std::string capitals = upper_case(first.text);
    const bool keyword = is_one_of(capitals, words::definers) ||
                         is_one_of(capitals, "IF ELSEIF WHILE FOR FOREACH DO TOGETHER TRY END");
    if (keyword && capitals != first.text && !peek(1).is_any("= ->")) {
      reject(first.span, "keywords are upper case", "write " + capitals);
    }
  }

  /// Likewise, since the END of a block that was never opened would take the blame.
  static void check_opener(const Phrase& phrase) {
    const Item& first = phrase.items[0];
    const std::string_view opener = first.is("IF") ? "THEN" : "DO";
    if (!first.is_any("IF WHILE FOR FOREACH EVERYFRAME") || count_of(phrase, opener) > 0) return;
    const auto miscased = std::ranges::find_if(phrase.items, [&](const Item& item) {
      return item.type != Type::Text && upper_case(item.text) == opener;
    });
    if (miscased != phrase.items.end())
      reject(miscased->span, "keywords are upper case", fmt::format("write {}", opener));
    if (phrase.items.size() > 1 && phrase.items[1].is("=")) return;
    reject(phrase.span, fmt::format("this {} has no {}", first.text, opener),
           fmt::format("write {} before the statement or block that it governs", opener));
  }

  /// `IF c THEN a; b` looks as if b were governed too, so it is refused.
  void check_alone(const Phrase& phrase) const {
    const Item& after = peek(1);
    if (!peek().is(";") || after.type == Type::LineEnd || after.is_any("; END ELSE ELSEIF")) return;
    const bool governs = !phrase.items[0].is("DO") && !divides_block(phrase) &&
                         phrase.items.back().type != Type::Block &&
                         (count_of(phrase, "DO") > 0 || phrase.items[0].is_any("IF ELSE ELSEIF"));
    if (governs) {
      reject(after.span, "a second statement cannot follow a one-line THEN, ELSE or DO",
             "put it on a line of its own, or put both in a block that END closes");
    }
  }

  std::vector<Item> items_;
  std::size_t next_ = 0;
  int depth_;
};

}  // namespace

bool asks_for_more(const Item& last) {
  return last.type == Type::Connective ||
         last.is_any("+ - * / ^ = <> < <= > >= , -> AND OR NOT MOD IN WITH SUCHTHAT");
}

bool runs_on(std::span<const Item> line) {
  if (line.empty() || (line.size() > 2 && line[0].is("for") && line[2].is("="))) return false;
  return line[0].type == Type::Connective || line[0].is_any("WITH AND OR THEN SUCHTHAT");
}

std::vector<Phrase> read_phrases(const SourceFile& file) {
  return Layout(read_items(file), 0).read_file();
}

}  // namespace appl::lang
