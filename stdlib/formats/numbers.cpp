#include "stdlib/formats/numbers.hpp"

#include <charconv>
#include <utility>

#include "stdlib/formats/text.hpp"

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

/// False if it has a second sign.
bool take_currency(std::string_view& text, std::string_view& currency) {
  for (const std::string_view sign : {"$", "€", "£", "¥", "₹"}) {
    if (!text.starts_with(sign) && !text.ends_with(sign)) continue;
    if (!std::exchange(currency, sign).empty()) return false;
    text =
        trimmed(text.substr(text.starts_with(sign) ? sign.size() : 0, text.size() - sign.size()));
  }
  return true;
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

}  // namespace

bool is_beyond_floats(std::string_view digits) {
  constexpr std::string_view greatest = "9007199254740992";
  return std::pair(digits.size(), digits) > std::pair(greatest.size(), greatest);
}

std::optional<Numeral> read_number(std::string_view text, char decimal) {
  Numeral number;
  text = trimmed(text);
  bool negative = text.size() > 2 && text.starts_with('(') && text.ends_with(')');
  if (negative) text = text.substr(1, text.size() - 2);
  if (!take_currency(text, number.currency)) return std::nullopt;
  if (!negative && !take_start(text, {"+"})) negative = take_start(text, {"-", "−", "–"});
  if (!take_currency(text, number.currency)) return std::nullopt;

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
  number.has_decimal_mark = take_start(text, {{&decimal, 1}});
  if (number.has_decimal_mark) plain += "." + std::string(take_digits(text));
  if (!negative && text == "-") negative = take_start(text, {"-"});
  if (!text.empty() && text[0] != 'e' && text[0] != 'E') return std::nullopt;
  number.is_too_long = !number.has_decimal_mark && text.empty() && is_beyond_floats(plain);
  plain += text;
  const auto [end, failure] =
      std::from_chars(plain.data(), plain.data() + plain.size(), number.value);
  if (failure != std::errc() || end != plain.data() + plain.size()) return std::nullopt;
  if (negative) number.value = -number.value;
  return number;
}

}  // namespace appl::stdlib::data
