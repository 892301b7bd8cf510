#include "conversation/queries.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "conversation/statements.hpp"

namespace appl::cli {
namespace {

constexpr std::string_view introduction =
    R"(Type a command and see it, or an expression and see its value:
    NEWCIRCLE P.ball at ... WITH FILL 'tomato'
    MOVE P.ball to 1,0 over 1s
    X of P.ball

Tab completes a word. Ctrl-C halts, and CONTINUE goes on. Ctrl-D leaves.
HELP word explains it, HELP 'some text' searches, and HELP topic lists one of:
)";

/// Each column is as wide as its widest cell.
std::vector<std::string> aligned(const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::string> lines(rows.size());
  for (std::size_t column = 0; !rows.empty() && column < rows[0].size(); ++column) {
    std::size_t width = 0;
    for (const auto& row : rows) width = std::max(width, row[column].size());
    for (std::size_t at = 0; at < rows.size(); ++at)
      lines[at] += column + 1 == rows[0].size() ? rows[at][column] + "\n"
                                                : fmt::format("{:{}}  ", rows[at][column], width);
  }
  return lines;
}

}  // namespace

std::string help_on(const Console& console, const std::string& query) {
  const std::string text = console.help(query);
  if (text.empty())
    throw Failure(fmt::format("no help mentions {}; HELP alone lists the topics", query));
  return query.empty() ? std::string(introduction) + text : text;
}

std::vector<Console::Source> sources_of(const Console& console, const std::string& word) {
  std::vector<Console::Source> sources = console.sources(upper_case(word));
  if (sources.empty()) throw Failure(fmt::format("{0} has no definition; try HELP {0}", word));
  return sources;
}

std::string listing_of(const Console& console, const std::string& word) {
  std::string natives;
  std::vector<std::string> texts;
  for (const Console::Source& source : sources_of(console, word)) {
    if (source.native) {
      natives += fmt::format("// Built in: {}\n", source.text);
    } else {
      texts.push_back(source.text + "\n");
    }
  }
  if (!natives.empty()) texts.insert(texts.begin(), natives);
  return fmt::format("{}", fmt::join(texts, "\n"));
}

std::string agenda_table(const Console& console) {
  const std::vector<Console::Strand> strands = console.agenda();
  if (strands.empty()) return "The agenda is empty.\n";
  std::vector<std::vector<std::string>> rows;
  rows.reserve(strands.size());
  for (const Console::Strand& strand : strands)
    rows.push_back(
        {std::to_string(rows.size() + 1), strand.name, strand.state, strand.place, strand.line});
  std::string text;
  std::size_t at = 0;
  for (const std::string& line : aligned(rows)) {
    text += line;
    for (const auto& [name, value] : strands[at++].locals)
      text += fmt::format("     {} = {}\n", name, value);
  }
  return text;
}

std::string names_table(const Console& console) {
  std::vector<std::vector<std::string>> rows;
  for (const auto& [name, value] : console.names()) rows.push_back({name, value});
  return rows.empty() ? "Nothing has a name yet.\n"
                      : fmt::format("{}", fmt::join(aligned(rows), ""));
}

}  // namespace appl::cli
