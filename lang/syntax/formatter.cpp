#include "lang/syntax/formatter.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "lang/source/utf8.hpp"
#include "lang/syntax/grammar.hpp"
#include "lang/syntax/layout.hpp"

namespace appl::lang {
namespace {

using Type = Item::Type;
using Offset = std::uint32_t;

constexpr int indent_step = 2;

/// What is copied as it was written: a token, a bracket, or a whole text.
struct Token {
  const Item* item;
  Span span;
  bool opens = false;
  bool closes = false;
  bool bracketed = false;

  [[nodiscard]] bool is_operand() const {
    return closes || item->type == Type::Number || item->type == Type::Name ||
           item->type == Type::Text || item->type == Type::Template;
  }
};

struct Line {
  Offset begin = 0;
  std::vector<Token> tokens{};
  std::string_view comment{};
  int comment_gap = 0;
  int old_indent = 0;
  int indent = 0;
  bool ends_block = false;  ///< It starts with END or ELSE.
  std::string code{};
  std::map<int, int> columns{};  ///< Where the first thing in each bracket was, and now is.
};

void flatten(const std::vector<Item>& items, bool bracketed, std::vector<Token>& tokens) {
  for (const Item& item : items) {
    const auto [file, begin, end] = item.span;
    if (item.type != Type::Round && item.type != Type::Square) {
      tokens.push_back({.item = &item, .span = item.span, .bracketed = bracketed});
      continue;
    }
    tokens.push_back({.item = &item, .span = {file, begin, begin + 1}, .opens = true});
    flatten(item.items, true, tokens);
    tokens.push_back({.item = &item, .span = {file, end - 1, end}, .closes = true});
  }
}

int width_of(std::string_view blanks) {
  int width = 0;
  for (const char byte : blanks) width += byte == '\t' ? indent_step : byte == ' ' ? 1 : 0;
  return width;
}

std::vector<Line> split_lines(const SourceFile& file, const std::vector<Token>& tokens) {
  const std::string_view text = file.text;
  std::vector<Line> lines(1);
  const auto finish = [&](Offset end) {
    Line& line = lines.back();
    const Offset from = line.tokens.empty() ? line.begin : line.tokens.back().span.end;
    const std::string_view rest = text.substr(from, end - from);
    const std::size_t mark = std::min(rest.find_first_of("/#"), rest.size());
    line.comment = rest.substr(mark);
    line.comment = line.comment.substr(0, line.comment.find_last_not_of(" \t") + 1);
    line.comment_gap = width_of(rest.substr(0, mark));
    line.old_indent =
        line.tokens.empty()
            ? line.comment_gap
            : width_of(text.substr(line.begin, line.tokens[0].span.begin - line.begin));
  };
  for (const Token& token : tokens) {
    if (token.item->type == Type::LineEnd) {
      finish(token.span.begin);
      lines.push_back({token.span.end});
    } else {
      lines.back().tokens.push_back(token);
    }
  }
  finish(static_cast<Offset>(text.size()));
  return lines;
}

/// Whether a space is wanted on both sides. `a -b` is an error, and is left to be reported.
bool is_airy(const std::vector<Token>& tokens, std::size_t at) {
  const Item& item = *tokens[at].item;
  if (item.is_any("= <> < <= > >= ->")) return true;
  return item.is_any("+ -") && at > 0 && tokens[at - 1].is_operand() && !item.spaced;
}

/// Elsewhere a space can change the meaning, or is a matter of taste, as in `x,y` or `2*x`.
int spaces_before(const std::vector<Token>& tokens, std::size_t at) {
  const Token& before = tokens[at - 1];
  const Token& token = tokens[at];
  const std::string_view gap = Span{token.span.file, before.span.end, token.span.begin}.text();
  if (before.item->type == Type::Label) return std::max(width_of(gap), 1);
  if (before.opens || token.closes || token.item->is_any(", ;")) return 0;
  const bool parted = before.item->is(";") || (before.item->is(",") && before.bracketed);
  return parted || !gap.empty() || is_airy(tokens, at - 1) || is_airy(tokens, at) ? 1 : 0;
}

/// Writes out its tokens, and keeps a comment that was lined up in its column.
void space(Line& line) {
  if (line.tokens.empty()) return;
  const Span first = line.tokens[0].span;
  for (std::size_t at = 0; at < line.tokens.size(); ++at) {
    if (at > 0) line.code.append(spaces_before(line.tokens, at), ' ');
    const Span span = line.tokens[at].span;
    if (at > 0 && line.tokens[at - 1].opens) {
      const auto old_column = count_code_points(Span{span.file, first.begin, span.begin}.text());
      line.columns.emplace(old_column, count_code_points(line.code));
    }
    line.code += span.text();
  }
  const auto old_width = count_code_points(first.through(line.tokens.back().span).text());
  const int growth = static_cast<int>(count_code_points(line.code) - old_width);
  line.comment_gap = line.comment_gap > 1 ? std::max(line.comment_gap - growth, 2) : 1;
}

/// Gives each line its indent.
class Indenter {
public:
  Indenter(const std::vector<Phrase>& phrases, std::vector<Line>& lines) : lines_(lines) {
    for (const Phrase& phrase : phrases) mark(phrase, std::nullopt);
  }

  void indent() {
    for (Line& line : lines_) {
      if (!line.tokens.empty()) indent_code(line);
    }
    // A comment goes with the line below it, unless it is the last thing in a block.
    const Line* below = nullptr;
    for (auto line = lines_.rbegin(); line != lines_.rend(); ++line) {
      if (!line->tokens.empty()) {
        below = &*line;
      } else if (below) {
        const bool inside = below->ends_block && line->old_indent > below->old_indent;
        line->indent = below->indent + (inside ? indent_step : 0);
      }
    }
  }

private:
  /// The start of a phrase, or an END.
  struct Mark {
    std::optional<Offset> opener;  ///< On the line that its block is indented from.
    Offset statement;              ///< The start of the phrase that goes on after it.
    bool ends_block = false;
    bool labelled = false;
  };

  void mark(const Phrase& phrase, std::optional<Offset> opener) {
    const Offset begin = phrase.span.begin;
    marks_[begin] = {opener, begin, phrase.items[0].is_any("ELSE ELSEIF"), !phrase.label.empty()};
    mark_blocks(phrase.items, begin);
  }

  void mark_blocks(const std::vector<Item>& items, Offset statement) {
    Offset opener = statement;
    for (const Item& item : items) {
      if (item.type == Type::Block) {
        for (const Phrase& phrase : item.phrases) mark(phrase, opener);
        marks_[item.span.begin] = {opener, statement, true};
      }
      mark_blocks(item.items, statement);
      opener = item.is("@DO") ? item.span.begin : statement;
    }
  }

  [[nodiscard]] const Line& line_at(Offset offset) const {
    return *std::prev(std::ranges::upper_bound(lines_, offset, {}, &Line::begin));
  }

  void indent_code(Line& line) const {
    const Token& first = line.tokens[0];
    const auto after = marks_.upper_bound(first.span.begin);
    if (after == marks_.begin()) return;
    const auto& [offset, mark] = *std::prev(after);
    if (offset == first.span.begin) {
      line.ends_block = mark.ends_block;
      const int step = mark.ends_block || mark.labelled ? 0 : indent_step;
      line.indent = mark.opener ? line_at(*mark.opener).indent + step : 0;
      return;
    }
    // A statement that runs on may have been lined up with something, so it keeps its shape.
    const Line& start = line_at(mark.statement);
    int hang = line.old_indent - start.old_indent;
    if (start.columns.contains(hang)) hang = start.columns.at(hang);
    line.indent = start.indent + (hang > 0 ? hang : first.closes ? 0 : indent_step);
  }

  std::vector<Line>& lines_;
  std::map<Offset, Mark> marks_;
};

std::string written(const std::vector<Line>& lines) {
  std::string text;
  bool gap = false;
  for (const Line& line : lines) {
    if (line.tokens.empty() && line.comment.empty()) {
      gap = !text.empty();
      continue;
    }
    if (std::exchange(gap, false)) text += '\n';
    text.append(line.indent, ' ');
    text += line.code;
    if (!line.code.empty() && !line.comment.empty()) text.append(line.comment_gap, ' ');
    text += line.comment;
    text += '\n';
  }
  return text;
}

}  // namespace

std::string formatted(const SourceFile& file) {
  const std::vector<Phrase> phrases = read_phrases(file);
  const std::vector<Item> items = read_items(file);
  std::vector<Token> tokens;
  flatten(items, false, tokens);
  std::vector<Line> lines = split_lines(file, tokens);
  std::ranges::for_each(lines, space);
  Indenter(phrases, lines).indent();
  return written(lines);
}

}  // namespace appl::lang
