#include "lang/syntax/phrase.hpp"

#include <fmt/format.h>

#include "lang/source/spelling.hpp"

namespace appl::lang {
namespace {

std::string to_string(const std::vector<Item>& items);

std::string to_string(const Item& item) {
  switch (item.type) {
    case Item::Type::Number: return fmt::format("{:g}{}", item.number, item.text);
    case Item::Type::Text: return "'" + item.text + "'";
    case Item::Type::Template: return '"' + to_string(item.items) + '"';
    case Item::Type::Round: return "(" + to_string(item.items) + ")" + item.text;
    case Item::Type::Square: return "[" + to_string(item.items) + "]";
    case Item::Type::Block: return "{\n" + lang::to_string(item.phrases) + "}";
    case Item::Type::LabelReference: return "#." + item.text;
    default: return item.text;
  }
}

std::string to_string(const std::vector<Item>& items) {
  std::string text;
  for (const Item& item : items) text += (text.empty() ? "" : " ") + to_string(item);
  return text;
}

}  // namespace

bool Item::is_any(std::string_view list) const { return is(text) && is_one_of(text, list); }

std::string to_string(const std::vector<Phrase>& phrases) {
  std::string text;
  for (const Phrase& phrase : phrases) {
    if (!phrase.label.empty()) text += "." + phrase.label + " ";
    text += to_string(phrase.items) + "\n";
  }
  return text;
}

}  // namespace appl::lang
