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

/// Where a block starts.
struct Opening {
  int indent = 0;  ///< Of the statement that it belongs to.
  bool ends_by_indent = false;
};

class Layout {
public:
  Layout(std::vector<Item> items, int depth, Leniency leniency)
      : items_(std::move(items)), depth_(depth), leniency_(leniency) {}

  std::vector<Phrase> read_file() { return read_until_end(std::nullopt); }

  bool ends_match = true;
  std::size_t inner_definitions = 0;

  /// Inside brackets lines do not matter, except in the block of an action.
  std::vector<Item> read_bracketed() {
    std::vector<Item> items;
    while (!done()) {
      if (peek().type == Type::LineEnd) {
        ++next_;
      } else {
        take_into(items);
        if (items.back().is("@DO")) items.push_back(read_block(items.back(), {}));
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

  /// Nothing unless that item is the first on its line. Labels are not indented.
  [[nodiscard]] std::optional<int> indent_of(std::size_t ahead) const {
    const std::size_t at = next_ + ahead;
    if (at >= items_.size() || items_[at].type == Type::Label) return std::nullopt;
    if (at > 0 && items_[at - 1].type != Type::LineEnd) return std::nullopt;
    return items_[at].span.begin - (at > 0 ? items_[at - 1].span.end : 0);
  }

  [[nodiscard]] std::size_t line_ends_ahead() const {
    std::size_t ahead = 0;
    while (next_ + ahead < items_.size() && peek(ahead).type == Type::LineEnd) ++ahead;
    return ahead;
  }

  void complain(Diagnostic mistake) const {
    if (!leniency_.mistakes) throw SourceError(std::move(mistake));
    if (leniency_.mistakes->size() > max_mistakes) throw TooMuch(std::move(mistake));
    leniency_.mistakes->push_back(std::move(mistake));
  }

  void take_into(std::vector<Item>& items) {
    Item& item = items.emplace_back(std::move(items_[next_++]));
    if (!item.items.empty())
      item.items = Layout(std::move(item.items), depth_ + 1, {leniency_.mistakes}).read_bracketed();
  }

  /// Whether the next statement is outside a block, though that has had no END.
  [[nodiscard]] bool has_left(const Opening& block) const {
    if (done() || (leniency_.doubts_ends && peek().is_any(words::definers))) return true;
    const std::optional<int> indent = block.ends_by_indent ? indent_of(0) : std::nullopt;
    return indent && *indent < block.indent + (peek().is_any("END ELSE ELSEIF") ? 0 : 1);
  }

  std::vector<Phrase> read_until_end(std::optional<Opening> block) {
    std::vector<Phrase> phrases;
    while (true) {
      while (!done() && at_separator()) ++next_;
      if (done()) return phrases;
      check_case();
      if (block && has_left(*block)) return phrases;
      if (!peek().is("END")) {
        if (block && leniency_.mistakes && peek().is_any(words::definers) &&
            indent_of(0) <= block->indent)
          ++inner_definitions;
        phrases.push_back(read_phrase());
        continue;
      }
      if (block && !(block->ends_by_indent && indent_of(0) > block->indent)) return phrases;
      ends_match = false;
      complain(
          {.span = peek().span,
           .message = "this END closes nothing",
           .help = "THEN or DO opens a block only at the end of a line; one statement needs no END",
           .fix = Fix{peek().span, ""}});
      ++next_;
    }
  }

  /// A block that is only a guess may do without its END.
  Item read_block(const Item& opener, Opening opening, bool is_guess = false) {
    if (++depth_ > max_nesting)
      throw TooMuch({opener.span, fmt::format("blocks are nested more than {} deep", max_nesting)});
    const Span last_read = items_[next_ - 1].span;
    Item block{.type = Type::Block, .spaced = true, .phrases = read_until_end(opening)};
    --depth_;
    if (!has_left(opening)) {
      block.span = items_[next_++].span;
      return block;
    }
    Span end = block.phrases.empty() ? last_read : block.phrases.back().items.back().span;
    end.begin = end.end += rest_of_line(*end.file, end.end).size();
    block.span = end;
    if (is_guess) return block;
    ends_match = false;
    complain({.span = opener.span,
              .message = fmt::format("this {} has no END", opener.text),
              .help = "add END after the last statement that belongs to it",
              .unfinished = true,
              .fix = Fix{end, fmt::format("\n{}END", std::string(opening.indent, ' '))}});
    return block;
  }

  Phrase read_phrase() {
    Phrase phrase{.span = peek().span};
    line_indent_ = indent_of(0).value_or(line_indent_);
    const Opening opening{line_indent_, leniency_.trusts_indents};
    if (peek().type == Type::Label) {
      phrase.label = items_[next_++].text;
      check_case();
    }
    while (!ends(phrase)) {
      take_into(phrase.items);
      if (!opens_block(phrase)) continue;
      const Item& block = phrase.items.emplace_back(read_block(phrase.items.back(), opening));
      // It had no END, so the next statement has been reached.
      if (block.span.text().empty()) break;
    }
    if (phrase.items.empty()) {
      complain({phrase.span, "this label has no statement"});
      phrase.items.push_back(
          {.type = Type::Symbol, .spoilt = true, .span = phrase.span, .text = "?"});
    }
    check_opener(phrase);
    if (seems_to_have_block(phrase, opening.indent))
      phrase.items.push_back(read_block(phrase.items[0], {opening.indent, true}, true));
    phrase.span = phrase.span.through(phrase.items.back().span);
    if (phrase.items[0].is_any(words::definers)) {
      phrase.items.push_back(read_block(phrase.items[0], opening));
    } else {
      check_alone(phrase);
    }
    return phrase;
  }

  /// For a statement whose mistake may have hidden its THEN or DO.
  [[nodiscard]] bool seems_to_have_block(const Phrase& phrase, int indent) const {
    if (!leniency_.mistakes || !phrase.is_spoilt() || !phrase.items[0].is_any(words::governors) ||
        phrase.items.back().type == Type::Block)
      return false;
    const std::size_t ahead = line_ends_ahead();
    return indent_of(ahead) > indent || (indent_of(ahead) == indent && peek(ahead).is("END"));
  }

  /// Skips the line ends that a statement runs on over.
  bool ends(const Phrase& phrase) {
    if (peek().type == Type::LineEnd && !done()) {
      const std::size_t ahead = line_ends_ahead();
      if (leniency_.mistakes && peek(ahead).is_any(words::definers)) return true;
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

  void complain_of_case(Span word, const std::string& capitals) const {
    complain({.span = word,
              .message = "keywords are upper case",
              .help = "write " + capitals,
              .fix = Fix{word, capitals}});
  }

  /// Caught here, because a block word in the wrong case would else show up as a stray END.
  void check_case() {
    if (done()) return;
    Item& first = items_[next_];
    if (first.is("/") || (first.is("#") && peek(1).type != Type::Round)) {
      complain({.span = first.span,
                .message = "this is not a statement",
                .help = "a comment starts with //",
                .fix = Fix{first.span, "//"}});
      first.spoilt = true;
      // The words of a comment mean nothing.
      for (std::size_t at = next_ + 1; at < items_.size() && items_[at].type != Type::LineEnd; ++at)
        items_[at].type = Type::Text;
    }
    if (first.type != Type::Name && first.type != Type::Connective && first.type != Type::Word)
      return;
    const std::string capitals = upper_case(first.text);
    if (capitals == first.text || peek(1).is_any("= ->")) return;
    const bool defines = is_one_of(capitals, words::definers);
    if (!defines && !is_one_of(capitals, "IF ELSEIF WHILE FOR FOREACH DO TOGETHER TRY END")) return;
    complain_of_case(first.span, capitals);
    first = {
        .type = Type::Word, .spaced = true, .spoilt = true, .span = first.span, .text = capitals};
  }

  /// Likewise, since the END of a block that was never opened would take the blame.
  void check_opener(Phrase& phrase) const {
    Item& first = phrase.items[0];
    const std::string opener = first.is("IF") ? "THEN" : "DO";
    if (!first.is_any(words::governors) || count_of(phrase, opener) > 0 || phrase.is_spoilt())
      return;
    const auto miscased = std::ranges::find_if(phrase.items, [&](const Item& item) {
      return item.type != Type::Text && upper_case(item.text) == opener;
    });
    if (miscased != phrase.items.end()) {
      complain_of_case(miscased->span, opener);
    } else if (phrase.items.size() > 1 && phrase.items[1].is("=")) {
      return;
    } else {
      const Span last = phrase.items.back().span;
      const Span end{last.file, phrase.items.back().is(":") ? last.begin : last.end, last.end};
      const bool has_block = indent_of(line_ends_ahead()) > line_indent_;
      complain(
          {.span = phrase.span.through(last),
           .message = fmt::format("this {} has no {}", first.text, opener),
           .help = fmt::format("write {} before the statement or block that it governs", opener),
           .fix = fix_at(end, has_block ? " " + opener : "")});
    }
    first.spoilt = true;
  }

  /// `IF c THEN a; b` looks as if b were governed too, so it is refused.
  void check_alone(const Phrase& phrase) const {
    const Item& after = peek(1);
    if (!peek().is(";") || after.type == Type::LineEnd || after.is_any("; END ELSE ELSEIF")) return;
    const bool governs = !phrase.items[0].is("DO") && !divides_block(phrase) &&
                         phrase.items.back().type != Type::Block &&
                         (count_of(phrase, "DO") > 0 || phrase.items[0].is_any("IF ELSE ELSEIF"));
    if (governs) {
      complain({after.span, "a second statement cannot follow a one-line THEN, ELSE or DO",
                "put it on a line of its own, or put both in a block that END closes"});
    }
  }

  std::vector<Item> items_;
  std::size_t next_ = 0;
  int depth_;
  Leniency leniency_;
  int line_indent_ = 0;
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
  return Layout(read_items(file), 0, {}).read_file();
}

LaidOut lay_out(std::vector<Item> items, Leniency leniency) {
  Layout layout(std::move(items), 0, leniency);
  std::vector<Phrase> phrases = layout.read_file();
  return {std::move(phrases), layout.ends_match, layout.inner_definitions};
}

}  // namespace appl::lang
