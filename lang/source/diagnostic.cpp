#include "lang/source/diagnostic.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "lang/source/utf8.hpp"

namespace appl::lang {
namespace {

/// Bytes of a long line kept on each side of the caret.
constexpr std::size_t excerpt_reach = 100;

/// Text that cannot upset a terminal, with tabs widened so that the caret lines up.
std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const CodePoint point = first_code_point(text);
    if (point.value == '\t') {
      shown += "  ";
    } else {
      append_code_point(shown, point.value < ' ' || point.value == 0x7F ? U'\uFFFD' : point.value);
    }
    text.remove_prefix(std::max<std::size_t>(point.length, 1));
  }
  return shown;
}

std::string excerpt(Span span) {
  const Position position = position_of(span);
  const std::string_view line = position.line_text;
  const std::size_t caret = std::min<std::size_t>(span.begin - position.line_begin, line.size());
  std::size_t from = caret > excerpt_reach ? caret - excerpt_reach : 0;
  std::size_t to = std::min(line.size(), caret + excerpt_reach);
  while (from < caret && continues_code_point(line[from])) ++from;
  while (to < line.size() && continues_code_point(line[to])) ++to;

  const std::string before = (from > 0 ? "…" : "") + printable(line.substr(from, caret - from));
  const std::string_view rest = line.substr(caret, to - caret);
  const std::size_t width = count_code_points(printable(rest.substr(0, span.end - span.begin)));
  const std::string number = std::to_string(position.line);
  return fmt::format("  {} | {}{}{}\n  {} | {}{}\n", number, before, printable(rest),
                     to < line.size() ? "…" : "", std::string(number.size(), ' '),
                     std::string(count_code_points(before), ' '),
                     std::string(std::max<std::size_t>(width, 1), '^'));
}

}  // namespace

std::string render(const Diagnostic& diagnostic) {
  std::string text = fmt::format("{}: {}: {}\n", describe(diagnostic.span),
                                 diagnostic.warning ? "warning" : "error", diagnostic.message);
  if (diagnostic.span.file) text += excerpt(diagnostic.span);
  if (!diagnostic.help.empty()) {
    text += "  help: ";
    for (const char byte : diagnostic.help) {
      text += byte;
      if (byte == '\n') text += "        ";
    }
    text += '\n';
  }
  for (const std::string& line : diagnostic.trail) text += fmt::format("  {}\n", line);
  return text;
}

std::optional<Fix> fix_at(Span span, std::string right) {
  return right.empty() ? std::nullopt : std::optional(Fix{span, std::move(right)});
}

void reject_slip(Span span, std::string message, std::string help, std::string right) {
  reject_for_lack("", span, std::move(message), std::move(help), std::move(right));
}

void reject_for_lack(std::string_view word, Span span, std::string message, std::string help,
                     std::string right) {
  throw SourceError({.span = span,
                     .message = std::move(message),
                     .help = std::move(help),
                     .lacked_word = std::string(word),
                     .fix = fix_at(span, std::move(right))});
}

void reject(Span span, std::string message, std::string help) {
  throw SourceError({.span = span, .message = std::move(message), .help = std::move(help)});
}

}  // namespace appl::lang
