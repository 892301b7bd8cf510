#pragma once

#include <string_view>
#include <vector>

#include "lang/syntax/phrase.hpp"

namespace appl::lang {

/// Turns the stretches of text that the grammar recognises into a tree of items.
class ItemBuilder {
public:
  explicit ItemBuilder(const SourceFile& file);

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

private:
  [[nodiscard]] Span span_of(std::string_view text) const;
  Item& add(Item::Type type, std::string_view source, std::string text = {});

  const SourceFile& file_;
  std::vector<Item> open_;  ///< The whole file, then each bracket that is still open.
};

}  // namespace appl::lang
