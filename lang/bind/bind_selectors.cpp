// FIRST, kTH, NEXT and their kin.
#include <fmt/format.h>

#include <algorithm>

#include "lang/bind/binder.hpp"
#include "lang/bind/kinds.hpp"
#include "lang/source/spelling.hpp"
#include "lang/syntax/words.hpp"

namespace appl::lang {
namespace {

/// 1 for FIRST, and so on; 0 for any other word.
int ordinal_number(const std::string& word) {
  static const std::vector<std::string> ordinals = split_words(words::ordinals);
  const auto found = std::ranges::find(ordinals, word);
  return found == ordinals.end() ? 0 : static_cast<int>(found - ordinals.begin()) + 1;
}

bool is_touching_th(const Item& item) { return item.is("TH") && !item.spaced; }

}  // namespace

/// The count in `THIRD`, `6TH`, `kTH`, `(e)TH` and `#(e IN A)TH`.
std::optional<Expression> Binder::ordinal(Cursor& cursor) {
  const Item& item = cursor.peek();
  if (item.type == Type::Number && item.text == "TH")
    return make_number(cursor.take().number, item.span);
  const bool bracket = item.type == Type::Round && is_touching_th(cursor.peek(1));
  if (bracket || (item.is("#") && is_touching_th(cursor.peek(2)))) {
    Expression count = bracket ? round_bracket(cursor.take()) : position_in(cursor);
    cursor.take();
    return as_number(std::move(count), "a selector");
  }
  if (item.type == Type::Word && ordinal_number(item.text) > 0) {
    return make_number(ordinal_number(cursor.take().text), item.span);
  }
  if (!item.text.ends_with("TH") || item.text == "TH" || is_name(item.text)) return std::nullopt;
  Item stem = item;
  stem.text.resize(stem.text.size() - 2);
  stem.span.end -= 2;
  if (item.type == Type::Name && !item.is_picture_name() && item.text[0] != '@') {
    cursor.take();
    return name(stem);
  }
  const auto function = item.type == Type::Word ? find(Role::Function, stem.text) : std::nullopt;
  if (!function || headers(*function).back()->notation != Notation::Bare) return std::nullopt;
  return call(*function, {}, cursor.take().span);
}

std::optional<Binder::Selector> Binder::selector(Cursor& cursor) {
  const Item& item = cursor.peek();
  if (item.type == Type::Word) {
    // Once a program has an attribute of this name, a picture goes to the family, whose oldest
    // member is the selector.
    const auto family = cursor.peek(1).is("of") ? find(Role::Attribute, item.text) : std::nullopt;
    const Item& subject = cursor.peek(2);
    const bool of_scalars =
        subject.type == Type::Word && is_name(subject.text) && !cursor.peek(3).is("of");
    const bool own_attribute =
        family && !vocabulary_.is_prelude_only(family->family) && !of_scalars;
    const bool own_name =
        !cursor.peek(1).is_any("of AFTERTHIS BEFORETHIS FROMLAST") && is_name(item.text);
    const bool own_call = cursor.at_touching(Type::Round, 1);
    if (own_attribute || own_name || own_call) return std::nullopt;
    const auto step = [&](double count, Anchor anchor) {
      return Selector{make_number(count, cursor.take().span), anchor};
    };
    if (item.is("LAST")) return step(1, Anchor::End);
    if (item.is("THIS")) return step(0, Anchor::AfterThis);
    if (item.is("NEXT")) return step(1, Anchor::AfterThis);
    if (item.is("PREVIOUS")) return step(1, Anchor::BeforeThis);
  }
  std::optional<Expression> count = ordinal(cursor);
  if (!count) return std::nullopt;
  const Anchor anchor = cursor.accept("FROMLAST")     ? Anchor::End
                        : cursor.accept("AFTERTHIS")  ? Anchor::AfterThis
                        : cursor.accept("BEFORETHIS") ? Anchor::BeforeThis
                                                      : Anchor::Start;
  return Selector{std::move(*count), anchor};
}

Expression Binder::select(Cursor& cursor, Selector selector, Span start) {
  const Nested nested(*this, start);
  std::optional<Expression> list = cursor.at("of") ? std::nullopt : structure_in_hand(start);
  if (!list) {
    cursor.expect("of", fmt::format("{} of A", cursor.since(start).text()));
    list = as_list(power(cursor, true), "a selector");
  }
  return make_element(std::move(*list), std::move(selector.count), selector.anchor,
                      cursor.since(start));
}

}  // namespace appl::lang
