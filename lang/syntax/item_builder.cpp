#include "lang/syntax/item_builder.hpp"

#include <fmt/format.h>

#include <charconv>
#include <map>
#include <numbers>

#include "lang/source/diagnostic.hpp"
#include "lang/source/limits.hpp"
#include "lang/source/spelling.hpp"
#include "lang/source/utf8.hpp"
#include "lang/syntax/words.hpp"

namespace appl::lang {
namespace {

using Type = Item::Type;

char closer_of(char opener) {
  return opener == '(' ? ')' : opener == '[' ? ']' : opener == '{' ? '}' : opener;
}

bool breaks_line(char32_t stray) {
  return std::u32string_view(U"\v\u0085\u2028\u2029").find(stray) != std::u32string_view::npos;
}

std::string advice_for(char32_t stray) {
  if (breaks_line(stray)) return "a word processor has broken this line; type a plain line end";
  switch (stray) {
    case U'‘':
    case U'’':
    case U'“':
    case U'„':
    case U'‚':
    case U'«':
    case U'»':
    case U'”': return "an editor has curled this quote; type a straight ' or \"";
    case U'–':
    case U'—': return "an editor has lengthened this dash; type -";
    case '%': return "the remainder is written a MOD b";
    case '!': return "write NOT for the opposite of a truth";
    case '&': return "write AND to join two truths";
    case '|': return "write OR to join two truths";
    case '{':
    case '}': return "a block starts after THEN or DO at the end of a line, and END closes it";
    case '.': return "an attribute is written X of P.ball";
    default: return "";
  }
}

/// A curled quote's takes in the text that it opens.
std::optional<Fix> fix_for(char32_t stray, Span span) {
  if (stray == U'–' || stray == U'—') return Fix{span, "-"};
  if (stray == '%') return Fix{span, "MOD"};
  if (stray != U'‘' && stray != U'“') return std::nullopt;
  const std::string_view closer = stray == U'‘' ? "’" : "”";
  const std::string_view line = rest_of_line(*span.file, span.end);
  const std::size_t length = line.find(closer);
  if (length == std::string_view::npos) return std::nullopt;
  span.end += length + closer.size();
  return Fix{span, fmt::format("{0}{1}{0}", stray == U'‘' ? '\'' : '"', line.substr(0, length))};
}

}  // namespace

ItemBuilder::ItemBuilder(const SourceFile& file, std::vector<Diagnostic>* mistakes)
    : file_(file), mistakes_(mistakes), open_(1) {}

Span ItemBuilder::span_of(std::string_view text) const {
  const auto begin = static_cast<std::uint32_t>(text.data() - file_.text.data());
  return {&file_, begin, begin + static_cast<std::uint32_t>(text.size())};
}

Item& ItemBuilder::add(Type type, std::string_view source, std::string text) {
  std::vector<Item>& items = open_.back().items;
  const Span span = span_of(source);
  reached_ = span.end;
  const bool spaced =
      items.empty() || items.back().span.end != span.begin || items.back().type == Type::LineEnd;
  return items.emplace_back(
      Item{.type = type, .spaced = spaced, .span = span, .text = std::move(text)});
}

void ItemBuilder::number(std::string_view text) {
  double value = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (failure != std::errc()) reject(span_of(text), "this number is too large or small to hold");
  std::string unit(text.substr(end - text.data()));
  if (unit == "deg" || unit == "°") {
    value = value / 180 * std::numbers::pi;
    unit.clear();
  } else if (!unit.empty() && !is_one_of(unit, "s ms TH")) {
    reject(span_of(text), fmt::format("{} is not a unit", unit),
           "a number may end in s, ms, deg or TH; to multiply, write a * between");
  }
  add(Type::Number, text, unit).number = value;
}

void ItemBuilder::word(std::string_view text) {
  const std::size_t first_letter = std::min(text.find_first_not_of("_@$&"), text.size());
  const bool capital = is_capital(first_code_point(text.substr(first_letter)).value);
  const bool marked = text.find_first_of("@$&") == 0;
  if (const std::size_t dot = text.find('.'); dot != std::string_view::npos) {
    const std::string_view prefix = text.substr(0, dot);
    if (marked || !capital || upper_case(prefix) != prefix) {
      reject(span_of(text), "a picture's name starts in upper case",
             is_one_of(text.substr(dot), ".appl .json")
                 ? fmt::format("a file's name is written in quotes: '{}'", text)
                 : fmt::format("write {}{}; an attribute is written X of P.ball",
                               upper_case(prefix), text.substr(dot)));
    }
    add(Type::Name, text, std::string(text));
  } else if (is_one_of(text, words::connectives)) {
    add(Type::Connective, text, std::string(text));
  } else if (is_one_of(text, words::either_case)) {
    add(Type::Word, text, upper_case(text));
  } else {
    add(text == "@DO" || (capital && !marked) ? Type::Word : Type::Name, text, std::string(text));
  }
}

void ItemBuilder::symbol(std::string_view text) {
  static const std::map<std::string_view, std::string_view> twins{
      {"→", "->"}, {"×", "*"},  {"−", "-"},  {"≠", "<>"},    {"!=", "<>"}, {"≤", "<="},
      {"≥", ">="}, {"∈", "IN"}, {"ε", "IN"}, {"θ", "THETA"}, {"…", "..."}};
  if (text == "**")
    reject_slip(span_of(text), "** is not an operator", "a power is written a^b", "^");
  if (text == "==")
    reject_slip(span_of(text), "== is not an operator", "compare with a single =", "=");
  if (is_one_of(text, "+= -= *= /=")) {
    reject(span_of(text), fmt::format("{} is not an operator", text),
           "write ALTER x by amount, SCALEUP x by factor, or x = x + amount");
  }
  const auto twin = twins.find(text);
  const std::string_view spelling = twin == twins.end() ? text : twin->second;
  add(is_capital(first_code_point(spelling).value) ? Type::Word : Type::Symbol, text,
      std::string(spelling));
}

void ItemBuilder::label(std::string_view text) {
  const std::vector<Item>& before = open_.back().items;
  if (open_.size() > 1 || (!before.empty() && before.back().type != Type::LineEnd)) {
    reject_slip(span_of(text), "a number starts with a digit", fmt::format("write 0{}", text),
                fmt::format("0{}", text));
  }
  add(Type::Label, text, std::string(text.substr(1)));
}

void ItemBuilder::label_reference(std::string_view text) {
  add(Type::LabelReference, text, std::string(text.substr(2)));
}

void ItemBuilder::line_end(std::string_view text) { add(Type::LineEnd, text); }

void ItemBuilder::literal_text(std::string_view text) {
  check_closing_quote(span_of(text));
  std::string value;
  for (std::size_t at = 1; at + 1 < text.size(); ++at) {
    value += text[at];
    if (text[at] == '\'') ++at;
  }
  add(Type::Text, text, std::move(value));
}

void ItemBuilder::template_text(std::string_view text) {
  constexpr std::string_view escapes = "ntb\\\"'{}";
  constexpr std::string_view meanings = "\n\t\b\\\"'{}";
  std::string value;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\\') {
      const std::size_t escape = escapes.find(text[++at]);
      if (escape == std::string_view::npos) {
        reject(
            span_of(text.substr(at - 1, 2)), "this is not an escape",
            R"(the escapes are \n \t \b \\ \" \' \{ and \}; 'single quotes' keep text as it is)");
      }
      value += meanings[escape];
    } else {
      value += text[at];
      if (text.substr(at, 2) == "{{" || text.substr(at, 2) == "}}") ++at;
    }
  }
  add(Type::Text, text, std::move(value));
}

void ItemBuilder::format(std::string_view text) { open_.back().text = text.substr(1); }

void ItemBuilder::open(std::string_view bracket) {
  if (open_.size() > max_nesting) {
    throw TooMuch(
        {span_of(bracket), fmt::format("brackets are nested more than {} deep", max_nesting)});
  }
  const Type type = bracket == "[" ? Type::Square : bracket == "\"" ? Type::Template : Type::Round;
  Item item = std::move(add(type, bracket));
  open_.back().items.pop_back();
  open_.push_back(std::move(item));
}

void ItemBuilder::close(std::string_view bracket) {
  if (open_.size() == 1) reject(span_of(bracket), fmt::format("this {} closes nothing", bracket));
  if (closer_of(open_.back().span.text()[0]) != bracket[0]) unclosed(bracket);
  const Span whole = open_.back().span.through(span_of(bracket));
  if (bracket == "\"") check_closing_quote(whole);
  Item item = std::move(open_.back());
  open_.pop_back();
  item.span = whole;
  item.spoilt = mistakes_ != nullptr && std::ranges::any_of(item.items, &Item::spoilt);
  reached_ = whole.end;
  open_.back().items.push_back(std::move(item));
}

Diagnostic ItemBuilder::never_closed(Span opener, bool at_end) const {
  const char bracket = opener.text()[0];
  std::string help = fmt::format("add the matching {}", closer_of(bracket));
  if (bracket == '{') help += ", or write {{ for a brace";
  if (bracket == '\'') help += "; a quote inside text is written ''";
  if (bracket == '\'' && file_.text.find("’") != std::string::npos)
    help = "an editor may have curled a closing quote into ’, here or above";
  return {.span = opener,
          .message = fmt::format("this {} is never closed", bracket),
          .help = help,
          .unfinished = at_end};
}

void ItemBuilder::unclosed(std::string_view text) {
  const bool at_end = text.empty() && (!text.data() || span_of(text).begin == file_.text.size());
  throw Unclosed(never_closed(open_.back().span, at_end));
}

void ItemBuilder::stray(std::string_view text) {
  if (text == "'") throw Unclosed(never_closed(span_of(text), true));
  const CodePoint point =
      first_code_point(std::string_view(file_.text).substr(span_of(text).begin));
  const std::string_view whole(text.data(), point.length);
  const bool visible = point.value > ' ' && point.value < 0x7F;
  const std::string advice = advice_for(point.value);
  throw SourceError({.span = span_of(whole),
                     .message = visible || (!advice.empty() && !breaks_line(point.value))
                                    ? fmt::format("{} has no meaning here", whole)
                                    : fmt::format("the character U+{:04X} has no meaning here",
                                                  unsigned{point.value}),
                     .help = advice,
                     .fix = fix_for(point.value, span_of(whole))});
}

std::vector<Item> ItemBuilder::finish() {
  if (open_.size() > 1) unclosed({});
  return std::move(open_.back().items);
}

}  // namespace appl::lang
