#include "lang/syntax/passage.hpp"

#include <algorithm>
#include <utility>

#include "lang/source/diagnostic.hpp"
#include "lang/source/spelling.hpp"
#include "lang/syntax/grammar.hpp"
#include "lang/syntax/layout.hpp"

namespace appl::lang {
namespace {

/// Writes something harmless over a mistake. False if that changes nothing.
bool paper_over(std::string& text, const Diagnostic& mistake) {
  const std::string wrong(mistake.span.text());
  std::string right = upper_case(wrong);
  if (mistake.message != "keywords are upper case") {
    std::ranges::replace_if(
        right, [](char byte) { return byte != '\n'; }, wrong == "END" ? ' ' : 'x');
  }
  text.replace(mistake.span.begin, wrong.size(), right);
  return right != wrong;
}

/// Where each statement but the last ends, or nothing if the last is still open.
std::optional<std::vector<std::size_t>> find_breaks(std::string_view lines) {
  constexpr int most_mistakes = 50;
  SourceFile file{"", std::string(lines)};
  std::vector<std::size_t> breaks;
  for (int mistakes = 0; mistakes < most_mistakes; ++mistakes) {
    try {
      const std::vector<Phrase> phrases = read_phrases(file);
      if (phrases.empty()) break;
      const bool closed = file.text.find(';', phrases.back().span.end) != std::string::npos;
      if (asks_for_more(phrases.back().items.back()) && !closed) return std::nullopt;
      // Papering may have hidden why two statements cannot share a line.
      for (std::size_t at = 1; at < phrases.size() && mistakes == 0; ++at)
        breaks.push_back(phrases[at].span.begin);
      break;
    } catch (const SourceError& error) {
      if (error.diagnostic.unfinished) return std::nullopt;
      if (!paper_over(file.text, error.diagnostic)) break;
    }
  }
  return breaks;
}

std::size_t end_of_line(std::string_view text, std::size_t from) {
  return std::min(text.find('\n', from), text.size() - 1) + 1;
}

bool is_blank(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t\n"), line.size()));
  return line.empty() || line.starts_with("//");
}

/// Whether the next line with anything on it goes on with the statement before.
bool next_runs_on(std::string_view text) {
  while (!text.empty() && is_blank(text.substr(0, end_of_line(text, 0))))
    text.remove_prefix(end_of_line(text, 0));
  try {
    // Only its first words matter, and a bracket after them may close on a later line.
    const SourceFile start{"", std::string(text.substr(0, text.find_first_of("\n(['\"")))};
    return runs_on(read_items(start));
  } catch (const SourceError&) {
    return false;
  }
}

}  // namespace

std::optional<std::vector<std::string_view>> first_passage(std::string_view text) {
  for (std::size_t end = 0; end < text.size();) {
    const std::size_t start = std::exchange(end, end_of_line(text, end));
    if (is_blank(text.substr(start, end - start)) || next_runs_on(text.substr(end))) continue;
    std::optional<std::vector<std::size_t>> breaks = find_breaks(text.substr(0, end));
    if (!breaks) continue;
    breaks->push_back(end);
    std::vector<std::string_view> statements;
    for (std::size_t at = 0, begin = 0; at < breaks->size(); begin = (*breaks)[at++])
      statements.push_back(text.substr(begin, (*breaks)[at] - begin));
    return statements;
  }
  return std::nullopt;
}

}  // namespace appl::lang
