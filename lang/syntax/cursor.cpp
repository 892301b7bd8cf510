#include "lang/syntax/cursor.hpp"

#include <fmt/format.h>

#include "lang/source/diagnostic.hpp"
#include "lang/source/spelling.hpp"
#include "lang/syntax/words.hpp"

namespace appl::lang {
namespace {

std::string quoted(const Item& item) {
  constexpr std::size_t longest = 30;
  const std::string_view text = item.span.text();
  if (item.type == Item::Type::Block) return "a block";
  if (text.size() > longest || text.find('\n') != std::string_view::npos) return "this";
  return fmt::format("`{}`", text);
}

/// Rejects an item, with better advice if it is a keyword or a connective in the wrong case.
[[noreturn]] void reject_item(const Item& item, std::string message, std::string help) {
  if (item.type == Item::Type::Text) reject(item.span, std::move(message), std::move(help));
  const std::string capitals = upper_case(item.text);
  const std::string small = lower_case(item.text);
  if (capitals != item.text && item.text != "and" && is_one_of(capitals, words::keywords))
    reject_slip(item.span, std::move(message), "keywords are upper case: write " + capitals,
                capitals);
  if (small != item.text && is_one_of(small, words::connectives))
    reject_slip(item.span, std::move(message), "connectives are lower case: write " + small, small);
  reject(item.span, std::move(message), std::move(help));
}

}  // namespace

const Item& Cursor::peek(std::size_t ahead) const {
  static const Item past_the_end;
  return next_ + ahead < items_.size() ? items_[next_ + ahead] : past_the_end;
}

Span Cursor::here() const {
  if (!done()) return peek().span;
  const std::uint32_t end = items_.empty() ? whole_.end : items_.back().span.end;
  return {whole_.file, end, end};
}

Span Cursor::since(Span start) const {
  return next_ == 0 ? start : start.through(items_[next_ - 1].span);
}

const Item& Cursor::take() {
  if (done()) fail("more");
  return items_[next_++];
}

bool Cursor::accept(std::string_view spelling) {
  if (!at(spelling)) return false;
  ++next_;
  return true;
}

void Cursor::expect(std::string_view spelling, std::string_view example) {
  if (!accept(spelling)) fail(fmt::format("`{}`", spelling), fmt::format("write {}", example));
}

void Cursor::expect_end() const {
  if (done()) return;
  reject_item(peek(), fmt::format("{} is not expected here", quoted(peek())),
              "is an operator, a comma or a new line missing before it?");
}

void Cursor::fail(std::string_view wanted, std::string help) const {
  if (done()) reject(here(), fmt::format("expected {} here", wanted), std::move(help));
  reject_item(peek(), fmt::format("expected {}, not {}", wanted, quoted(peek())), std::move(help));
}

}  // namespace appl::lang
