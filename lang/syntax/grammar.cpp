// The only file that sees Spirit, which is slow to compile.
#include "lang/syntax/grammar.hpp"

#include <fmt/format.h>

#include <boost/spirit/home/x3.hpp>

#include "lang/source/diagnostic.hpp"
#include "lang/source/limits.hpp"
#include "lang/source/utf8.hpp"
#include "lang/syntax/item_builder.hpp"

namespace appl::lang {
namespace {

namespace x3 = boost::spirit::x3;

bool is_greek(char32_t letter) { return letter >= 0x386 && letter <= 0x3CE; }

/// A letter of any alphabet. The signs ε and θ are letters only beside other Greek ones.
struct Letter : x3::parser<Letter> {
  using attribute_type = x3::unused_type;
  static constexpr bool has_attribute = false;

  template <typename Context, typename RuleContext, typename Attribute>
  bool parse(const char*& at, const char* const& end, const Context& context, RuleContext& /*rule*/,
             Attribute& /*attribute*/) const {
    const std::string_view rest(at, end - at);
    const auto [letter, length] = first_code_point(rest);
    if (letter == U'ε' || letter == U'θ') {
      const char* begin = x3::get<SourceFile>(context).text.data();
      const bool after_greek = at - begin >= 2 && is_greek(first_code_point({at - 2, 2}).value);
      if (!after_greek && !is_greek(first_code_point(rest.substr(length)).value)) return false;
    }
    const bool ascii = ((letter | 0x20U) >= 'a' && (letter | 0x20U) <= 'z') || letter == '_';
    const bool sign = letter < 0xC0 || letter == U'×' || letter == U'÷' || letter == 0xFEFF ||
                      (letter >= 0x2000 && letter <= 0x303F);
    if (!ascii && sign) return false;
    at += length;
    return true;
  }
};

/// Hands the text that `parser` matches to a method of the builder.
template <typename Parser>
auto as(ItemBuilder::Method method, const Parser& parser) {
  return x3::raw[parser][([method](auto& context) {
    const auto& matched = x3::_attr(context);
    x3::get<ItemBuilder>(context).take(method, {matched.begin(), matched.size()});
  })];
}

using x3::char_;
using x3::lit;

const x3::rule<class TokenRule> token = "token";
const x3::rule<class TemplateRule> template_text = "template";

const Letter letter;
const auto digit = char_('0', '9');
/// A word processor's line break ends a comment too, or it would swallow the rest of the script.
const auto comment_text = *(~char_("\n\v") - "\u0085" - "\u2028" - "\u2029");
const auto blank = char_(" \t\f") | "\u00A0" | "\u202F" | "\uFEFF" | ("//" >> comment_text);

const auto number = +digit >> -('.' >> +digit) >> -(char_("eE") >> -char_("+-") >> +digit) >>
                    ("°" | *letter);
const auto word = -char_("@$&") >> letter >> *(letter | digit) >> -('.' >> +(letter | digit));
const auto symbol = lit("->") | "..." | "…" | "**" | "<>" | "<=" | ">=" | (char_("!=+*/-") >> '=') |
                    "→" | "×" | "−" | "≠" | "≤" | "≥" | "∈" | "ε" | "θ" | char_("+*/^=<>,;:#@-");
const auto literal_text = '\'' >> *("''" | ~char_('\'')) >> '\'';

const auto format = as(&ItemBuilder::format, ':' >> *~char_("}])'\"\n") >> &lit('}'));
const auto embedded = as(&ItemBuilder::open, lit('{')) >> *(format | token) >>
                      (as(&ItemBuilder::close, lit('}')) | as(&ItemBuilder::unclosed, x3::eps));
const auto template_text_def =
    as(&ItemBuilder::open, lit('"')) >>
    *(as(&ItemBuilder::template_text, +("{{" | ('\\' >> char_) | ~char_("\\{\""))) | embedded) >>
    (as(&ItemBuilder::close, lit('"')) | as(&ItemBuilder::unclosed, x3::eps));

const auto token_def = x3::omit[+blank] | as(&ItemBuilder::line_end, lit('\n')) |
                       as(&ItemBuilder::word, word | ('$' >> +digit)) |
                       as(&ItemBuilder::number, number) | as(&ItemBuilder::label, '.' >> +digit) |
                       as(&ItemBuilder::label_reference, "#." >> +digit) |
                       as(&ItemBuilder::symbol, symbol) | as(&ItemBuilder::open, char_("([")) |
                       as(&ItemBuilder::close, char_(")]")) |
                       as(&ItemBuilder::literal_text, literal_text) | template_text;

BOOST_SPIRIT_DEFINE(token, template_text)

const auto source = -("#!" >> comment_text) >> *token >> -as(&ItemBuilder::stray, char_);

/// The grammar stops after a stray character, which a builder may have read past.
void read_to_end(const SourceFile& file, ItemBuilder& builder) {
  if (file.text.size() > max_source_bytes)
    throw TooMuch({{&file, 0, 0}, fmt::format("this file is over {} MiB", max_source_bytes >> 20)});
  const char* const end = file.text.data() + file.text.size();
  for (const char* at = file.text.data(); at != end;) {
    at = std::max(at, file.text.data() + builder.reached());
    x3::parse(at, end, x3::with<SourceFile>(file)[x3::with<ItemBuilder>(builder)[source]]);
  }
}

}  // namespace

std::vector<Item> read_items(const SourceFile& file) {
  ItemBuilder builder(file);
  read_to_end(file, builder);
  return builder.finish();
}

std::vector<Item> read_items(const SourceFile& file, std::vector<Diagnostic>& mistakes) {
  ItemBuilder builder(file, &mistakes);
  // An unclosed bracket is known only at the file's end, so what follows it is read again.
  for (std::size_t read_again = 0;;) {
    try {
      read_to_end(file, builder);
      return builder.finish();
    } catch (const Unclosed& error) {
      read_again += builder.reached();
      builder.abandon(error.diagnostic);
      read_again -= std::min(read_again, builder.reached());
      if (read_again > max_source_bytes / 4) throw TooMuch(mistakes.back());
    }
  }
}

std::vector<Item> read_open_items(const SourceFile& file) {
  std::vector<Diagnostic> mistakes;
  ItemBuilder builder(file, &mistakes);
  Span quote;
  try {
    read_to_end(file, builder);
  } catch (const SourceError& error) {
    if (error.diagnostic.span.text() == "'") quote = error.diagnostic.span;
  }
  std::vector<Item> levels = builder.take_levels();
  if (quote.file) levels.push_back({.type = Item::Type::Text, .span = quote});
  return levels;
}

}  // namespace appl::lang
