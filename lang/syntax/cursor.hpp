#pragma once

#include <span>
#include <string_view>

#include "lang/syntax/phrase.hpp"

namespace appl::lang {

/// Reads a run of items from left to right.
class Cursor {
public:
  /// `whole` is what a complaint about a missing last item points just past.
  Cursor(std::span<const Item> items, Span whole) : items_(items), whole_(whole) {}
  explicit Cursor(const Phrase& phrase) : Cursor(phrase.items, phrase.span) {}
  explicit Cursor(const Item& bracket) : Cursor(bracket.items, bracket.span) {}

  [[nodiscard]] bool done() const { return next_ >= items_.size(); }
  [[nodiscard]] std::span<const Item> rest() const { return items_.subspan(next_); }

  /// Past the end this is a LineEnd.
  [[nodiscard]] const Item& peek(std::size_t ahead = 0) const;
  [[nodiscard]] bool at(std::string_view spelling) const { return peek().is(spelling); }
  [[nodiscard]] bool at(Item::Type type) const { return peek().type == type; }
  [[nodiscard]] bool at_touching(Item::Type type, std::size_t ahead = 0) const {
    return peek(ahead).type == type && !peek(ahead).spaced;
  }

  /// The next item's place, or the end of the run.
  [[nodiscard]] Span here() const;
  /// From `start` through the item last taken.
  [[nodiscard]] Span since(Span start) const;

  const Item& take();
  bool accept(std::string_view spelling);
  void expect(std::string_view spelling, std::string_view example);
  void expect_end() const;

  /// Complains that `wanted` should come next.
  [[noreturn]] void fail(std::string_view wanted, std::string help = {}) const;

private:
  std::span<const Item> items_;
  Span whole_;
  std::size_t next_ = 0;
};

}  // namespace appl::lang
