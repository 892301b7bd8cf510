#include "lang/bind/advice.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "lang/source/diagnostic.hpp"
#include "lang/source/spelling.hpp"
#include "lang/syntax/words.hpp"

namespace appl::lang {
namespace {

constexpr std::array roles{Role::Command, Role::Function, Role::Attribute, Role::State};

std::string_view describe(Role role) {
  constexpr std::array names{"a command", "a function", "an attribute", "a state"};
  return names[static_cast<std::size_t>(role)];
}

/// What to say to someone who brings a word from another language.
std::string advice_on_habit(const std::string& word) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 9> habits{{
      {"COLOR COLOUR", "a shape's colours are its FILL and its STROKE"},
      {"NEWSQUARE NEWBOX", "write NEWRECTANGLE"},
      {"CATCH EXCEPT", "write TRY … ELSE … END"},
      {"REPEAT LOOP", "write FOR i = 1 to n DO, or WHILE c DO"},
      {"LEN COUNT", "write SIZE of A"},
      {"FADE", "write FADEIN or FADEOUT"},
      {"SCALE", "write SCALEUP SCALE of P.0 by 2, or ANIMATE SCALE of P.0 to 2"},
      {"SLEEP DELAY", "write PAUSE for 1s"},
      {"HELP", "it is said at the prompt, or as `appl help WORD`"},
  }};
  for (const auto& [words, advice] : habits) {
    if (is_one_of(word, words)) return std::string(advice);
  }
  return "";
}

void append(std::vector<std::string>& to, const std::vector<std::string>& more) {
  to.insert(to.end(), more.begin(), more.end());
}

std::vector<std::string> spellings(Role role, const Vocabulary& vocabulary, UnitId unit) {
  std::vector<std::string> known = vocabulary.words(role, unit);
  if (role == Role::Command) {
    for (const auto list : {words::special_commands, words::keywords, words::definers}) {
      append(known, split_words(list));
    }
  } else if (role == Role::State) {
    append(known, vocabulary.type_names(unit));
    for (std::string& state : known) state.insert(0, "IS");
  }
  return known;
}

}  // namespace

void reject_word(const Item& word, Role role, const Vocabulary& vocabulary, UnitId unit) {
  const std::vector<std::string> known = spellings(role, vocabulary, unit);
  const std::string message = fmt::format("{} is not {}", word.text, describe(role));
  const std::string capitals = upper_case(word.text);
  if (capitals != word.text && std::ranges::count(known, capitals) > 0) {
    reject_for_lack(word.text, word.span, message,
                    "the language's words are upper case: write " + capitals, capitals);
  }
  if (const std::string advice = advice_on_habit(capitals); !advice.empty())
    reject_for_lack(word.text, word.span, message, advice);
  for (const Role other : roles) {
    const auto found = vocabulary.find(other, word.text, unit);
    if (!found || other == role) continue;
    const Header& header =
        vocabulary.definition(vocabulary.family(found->family).members.back()).header;
    reject_for_lack(word.text, word.span, message,
                    fmt::format("it is {}, written {}{}", describe(other), header.text,
                                role == Role::Command ? "; PRINT it, or assign it to a name" : ""));
  }
  reject_for_lack(
      word.text, word.span, message,
      did_you_mean(
          word.text, known,
          word.text.starts_with('_') ? "a word that starts with _ is private to its file" : ""),
      nearest_word(word.text, known));
}

Diagnostic unknown_name(Span span, const std::string& name, std::vector<std::string> known,
                        const Vocabulary& vocabulary, UnitId unit) {
  const std::string spelling(spelling_of(name));
  for (std::string& other : known) other = spelling_of(other);
  append(known, vocabulary.words(Role::Function, unit));
  append(known, split_words("TRUE FALSE NONE"));
  std::erase(known, "");
  return {.span = span,
          .message = fmt::format("nothing is named {}", spelling),
          .help = did_you_mean(
              spelling, known,
              spelling.find('.') == std::string::npos
                  ? "give it a value first; text needs quotes, as in '" + spelling + "'"
                  : "make it first, as in NEWCIRCLE " + spelling),
          .lacked_word = spelling,
          .fix = fix_at(span, nearest_word(spelling, known))};
}

std::string list_headers(const std::vector<const Header*>& headers) {
  std::vector<std::string_view> texts;
  for (const Header* header : headers) {
    if (std::ranges::count(texts, header->text) == 0) texts.emplace_back(header->text);
  }
  if (texts.size() == 1) return fmt::format("write {}", texts[0]);
  std::string list = "write one of";
  for (const std::string_view text : texts) list += fmt::format("\n  {}", text);
  return list;
}

std::string sketch_call(std::string_view word, const std::vector<ArgumentShape>& arguments) {
  constexpr std::size_t most_shown = 12;
  std::string sketch(spelling_of(word));
  for (const ArgumentShape& argument :
       std::span(arguments).first(std::min(arguments.size(), most_shown))) {
    const bool worded = !argument.lead.empty() && argument.lead != ",";
    sketch += fmt::format(
        "{}{} ({})", worded ? " " : "", argument.lead,
        argument.passing == Passing::Attribute ? "an attribute" : describe(argument.kind));
  }
  return sketch;
}

}  // namespace appl::lang
