#include "stdlib/data/numbers.hpp"

#include <charconv>

#include "stdlib/data/text.hpp"

namespace appl::stdlib::data {
namespace {

using Marks = std::initializer_list<std::string_view>;

bool take_start(std::string_view& text, Marks marks) {
  for (const std::string_view mark : marks) {
    if (!text.starts_with(mark)) continue;
    text.remove_prefix(mark.size());
    return true;
  }
  return false;
}

void drop_currency(std::string_view& text) {
  for (const std::string_view sign : {"$", "€", "£", "¥", "₹"}) {
    if (text.starts_with(sign)) text.remove_prefix(sign.size());
    if (text.ends_with(sign)) text.remove_suffix(sign.size());
  }
  text = trimmed(text);
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

}  // namespace

std::optional<double> read_number(std::string_view text, char decimal) {
  text = trimmed(text);
  bool negative = text.size() > 2 && text.starts_with('(') && text.ends_with(')');
  if (negative) text = text.substr(1, text.size() - 2);
  drop_currency(text);
  if (!negative && !take_start(text, {"+"})) negative = take_start(text, {"-", "−", "–"});
  drop_currency(text);

  std::string plain(take_digits(text));
  const bool may_group = !plain.empty() && plain.size() <= 3 && plain[0] != '0';
  while (may_group &&
         take_start(text, {decimal == '.' ? "," : ".", " ", "\u00A0", "\u202F", "'", "’"})) {
    const std::string_view group = take_digits(text);
    // In India all groups but the last have two digits.
    if (group.size() != 3 && !(group.size() == 2 && decimal == '.' && text.starts_with(',')))
      return std::nullopt;
    plain += group;
  }
  if (take_start(text, {{&decimal, 1}})) plain += "." + std::string(take_digits(text));
  if (!negative && text == "-") negative = take_start(text, {"-"});
  if (!text.empty() && text[0] != 'e' && text[0] != 'E') return std::nullopt;
  plain += text;
  double number = 0;
  const auto [end, failure] = std::from_chars(plain.data(), plain.data() + plain.size(), number);
  if (failure != std::errc() || end != plain.data() + plain.size()) return std::nullopt;
  return negative ? -number : number;
}

}  // namespace appl::stdlib::data
