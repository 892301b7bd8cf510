#pragma once

#include <string_view>
#include <vector>

#include "lang/source/diagnostic.hpp"
#include "lang/syntax/phrase.hpp"

namespace appl::lang {

/// A bracket or a quote that is not closed where it should be. It ends a run of the grammar.
struct Unclosed : SourceError {
  using SourceError::SourceError;
};

/// Turns the stretches of text that the grammar recognises into a tree of items.
class ItemBuilder {
public:
  using Method = void (ItemBuilder::*)(std::string_view);

  /// Given `mistakes`, it adds to those and reads on. Else it throws the first.
  explicit ItemBuilder(const SourceFile& file, std::vector<Diagnostic>* mistakes = nullptr);

  /// Hands the text to one of the methods below.
  void take(Method method, std::string_view text);

  void number(std::string_view text);
  void word(std::string_view text);
  void symbol(std::string_view text);
  void label(std::string_view text);
  void label_reference(std::string_view text);
  void line_end(std::string_view text);
  void literal_text(std::string_view text);
  void template_text(std::string_view text);
  void format(std::string_view text);
  void open(std::string_view bracket);
  void close(std::string_view bracket);
  void unclosed(std::string_view text);
  void stray(std::string_view text);

  std::vector<Item> finish();
  /// Gives up the statement that has this mistake, and leaves a spoilt item in its place.
  void abandon(Diagnostic mistake);
  /// Where the last item, or mistake, ends.
  [[nodiscard]] std::size_t reached() const { return reached_; }
  /// The whole file so far, then each bracket that is still open.
  std::vector<Item> take_levels() { return std::move(open_); }

private:
  [[nodiscard]] Span span_of(std::string_view text) const;
  Item& add(Item::Type type, std::string_view source, std::string text = {});

  void add_spoilt(Span span);
  [[nodiscard]] Diagnostic never_closed(Span opener, bool at_end) const;
  void check_closing_quote(Span text) const;

  const SourceFile& file_;
  std::vector<Diagnostic>* mistakes_;
  std::vector<Item> open_;
  std::size_t reached_ = 0;
};

}  // namespace appl::lang
