#include "conversation/statements.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <appl/console.hpp>
#include <utility>

namespace appl::cli {
namespace {

constexpr auto nowhere = std::string_view::npos;

std::string_view first_line(std::string_view text) {
  return text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
}

std::optional<std::vector<std::string_view>> first_passage(std::string_view text) {
  // What follows HELP is not code, and may end in a word like `of`.
  if (const std::string_view code = code_of(text);
      upper_case(first_word(code).first) == "HELP" && first_line(code).find('=') == nowhere)
    return {{text.substr(0, text.size() - code.size() + first_line(code).size())}};
  return Console::first_statements(text);
}

/// The words that a definition gives a meaning: its own, and those of its PARTs.
std::vector<std::string> words_defined_by(std::string_view definition) {
  const auto [definer, header] = first_word(code_of(definition));
  const std::string_view word =
      first_word(definer.ends_with("STATE") ? first_word(header).second : header).first;
  std::vector<std::string> words{std::string(word.substr(0, word.find('.')))};
  for (std::size_t at = definition.find("PART."); at != nowhere;
       at = definition.find("PART.", at + 1))
    words.push_back(upper_case(first_word(definition.substr(at + std::size("PART"))).first));
  return words;
}

/// Empty if the line has none.
std::string_view label_of(std::string_view line) {
  line = trimmed(line);
  return line.starts_with('.') ? line.substr(1, line.find_first_not_of("0123456789", 1) - 1) : "";
}

}  // namespace

std::string_view code_of(std::string_view text) {
  while (true) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\n;"), text.size()));
    if (!text.starts_with("//") && !text.starts_with("#!")) return text;
    text.remove_prefix(first_line(text).size());
  }
}

std::pair<std::string_view, std::string_view> first_word(std::string_view text) {
  text = trimmed(text);
  const std::string_view word = text.substr(0, text.find_first_of(" \t\n;('\""));
  std::string_view rest = text.substr(word.size());
  if (const std::size_t comment = rest.rfind(" //");
      comment != nowhere && rest.find_first_of("'\"\n", comment) == nowhere)
    rest = trimmed(rest.substr(0, comment));
  if (rest.ends_with(';')) rest.remove_suffix(1);
  return {word, trimmed(rest)};
}

std::size_t finished_length(std::string_view text) {
  std::size_t length = 0;
  while (const auto passage = first_passage(text.substr(length))) {
    for (const std::string_view statement : *passage) length += statement.size();
  }
  return length;
}

std::deque<Statement> split_statements(const Script& text) {
  std::deque<Statement> statements;
  int line = text.first_line;
  for (std::string_view rest = text.text; !code_of(rest).empty();) {
    bool starts_line = true;
    for (const std::string_view piece : first_passage(rest).value_or(std::vector{rest})) {
      if (!code_of(piece).empty())
        statements.push_back(
            {{text.name, std::string(piece), "", line}, std::exchange(starts_line, false)});
      line += static_cast<int>(std::ranges::count(piece, '\n'));
      rest.remove_prefix(piece.size());
    }
  }
  return statements;
}

bool is_definition(std::string_view statement) {
  const std::string_view word = first_word(code_of(statement)).first;
  return word.starts_with("DEFINE") || word.starts_with("REDEFINE") || word == "NEWATTRIBUTE";
}

std::pair<Script, std::vector<std::size_t>> with_needed_definitions(
    Script definition, const std::deque<Statement>& later) {
  std::vector<std::size_t> places;
  std::vector<std::string> known = words_defined_by(definition.text);
  for (std::size_t count = SIZE_MAX; std::exchange(count, places.size()) != places.size();) {
    for (std::size_t at = 0; at < later.size(); ++at) {
      const std::string& text = later[at].text.text;
      if (!is_definition(text)) continue;
      const std::vector<std::string> words = words_defined_by(text);
      const auto is_needed = [&](const std::string& word) {
        return definition.text.find(word) != nowhere;
      };
      if (std::ranges::count(known, words[0]) > 0 || std::ranges::none_of(words, is_needed))
        continue;
      known.push_back(words[0]);
      places.push_back(at);
      definition.text += "\n" + text;
    }
  }
  std::ranges::sort(places);
  return {std::move(definition), std::move(places)};
}

std::string amended(const std::string& definition, std::string_view labelled) {
  const std::string_view label = label_of(labelled);
  const bool removes = first_word(labelled).second.empty();
  // Its header, then each statement with the lines that it runs on over, then END.
  std::vector<std::string> pieces{""};
  std::string_view rest = trimmed(std::string_view(definition).substr(0, definition.rfind("END")));
  for (; !rest.empty(); rest.remove_prefix(first_line(rest).size())) {
    if (!label_of(first_line(rest)).empty()) pieces.emplace_back();
    pieces.back() += first_line(rest);
  }
  pieces.back() += '\n';
  if (label.empty()) throw Failure("a label is a dot and digits, like .21");
  if (pieces.size() == 1 && std::ranges::count(code_of(pieces[0]), '\n') > 1)
    throw Failure("this definition's statements have no labels; change it with EDIT");

  auto place = std::ranges::find(pieces.begin() + 1, pieces.end(), label, label_of);
  if (place != pieces.end()) {
    place = pieces.erase(place);
  } else if (removes) {
    throw Failure(fmt::format("no statement is labelled .{}", label));
  } else {
    place = std::find_if(pieces.begin() + 1, pieces.end(),
                         [&](const std::string& piece) { return label_of(piece) > label; });
  }
  if (!removes) pieces.insert(place, fmt::format("{}\n", trimmed(labelled)));
  return fmt::format("{}END\n", fmt::join(pieces, ""));
}

}  // namespace appl::cli
