// How the builder of items reads past a mistake.
#include <algorithm>

#include "lang/source/limits.hpp"
#include "lang/syntax/item_builder.hpp"
#include "lang/syntax/words.hpp"

namespace appl::lang {
namespace {

std::size_t start_of_line(std::string_view text, std::size_t at) {
  return text.substr(0, at).rfind('\n') + 1;
}

std::size_t indent_of(std::string_view line) {
  return std::min(line.find_first_not_of(" \t"), line.size());
}

/// The end of a line, or of the last below it that is indented further or closes its bracket.
std::size_t end_of_indented(const SourceFile& file, std::size_t line_start) {
  const std::string_view first = rest_of_line(file, line_start);
  std::size_t end = line_start + first.size();
  for (std::size_t at = end; at < file.text.size();) {
    const std::string_view line = rest_of_line(file, at + 1);
    const std::string_view code = line.substr(indent_of(line));
    at += 1 + line.size();
    if (code.empty()) continue;
    const bool closes = code.find_first_of(")]") == (code.starts_with("END") ? 3 : 0);
    if (indent_of(line) <= indent_of(first) && !closes) break;
    end = at;
  }
  return end;
}

/// The THEN or DO that a line ends in, if it does.
std::string_view opener_ending(std::string_view line) {
  line = line.substr(0, line.find_last_not_of(" \t") + 1);
  const std::string_view last = line.substr(line.find_last_of(" \t@") + 1);
  return last == "THEN" || last == "DO" ? last : std::string_view();
}

}  // namespace

void ItemBuilder::take(Method method, std::string_view text) {
  if (!mistakes_) return (this->*method)(text);
  try {
    (this->*method)(text);
  } catch (const Unclosed&) {
    throw;
  } catch (const TooMuch&) {
    throw;
  } catch (const SourceError& error) {
    const Diagnostic& mistake = error.diagnostic;
    if (mistakes_->size() > max_mistakes) throw TooMuch(mistake);
    mistakes_->push_back(mistake);
    const Span span = span_of(text);
    add_spoilt({&file_, span.begin,
                std::max({span.end, mistake.span.end, mistake.fix ? mistake.fix->span.end : 0})});
  }
}

void ItemBuilder::add_spoilt(Span span) { add(Item::Type::Symbol, span.text(), "?").spoilt = true; }

/// A text may span lines. But one that lacks its closing quote runs to the next text's opening one.
void ItemBuilder::check_closing_quote(Span text) const {
  if (!mistakes_ || text.text().find('\n') == std::string_view::npos) return;
  const std::string_view after = rest_of_line(file_, text.end);
  const std::string_view code_after = after.substr(0, after.find("//"));
  const bool is_apart = code_after.empty() || code_after.find_first_of(" \t,;)]}") == 0;
  if (!is_apart || std::ranges::count(code_after, text.text()[0]) % 2 == 1)
    throw Unclosed(never_closed({&file_, text.begin, text.begin + 1}, false));
}

void ItemBuilder::abandon(Diagnostic mistake) {
  const std::uint32_t begin = open_.size() > 1 ? open_[1].span.begin : mistake.span.begin;
  const std::size_t line_start = start_of_line(file_.text, begin);
  const std::string_view line = rest_of_line(file_, line_start);
  std::size_t end = end_of_indented(file_, line_start);
  // What was open before a later statement's bracket or quote is the first thing to mend. A quote
  // that seems to open inside braces is their text's own.
  while (open_.size() > 1 && open_.back().span.begin >= end) open_.pop_back();
  if (mistake.span.begin >= end) mistake = never_closed(open_.back().span, false);
  if (open_.size() > 2 && mistake.span.text() == "\"" && open_.end()[-2].span.text() == "{")
    mistake = never_closed(open_.end()[-2].span, false);
  open_.resize(1);

  const std::vector<Item>& items = open_[0].items;
  const auto first = std::ranges::partition_point(
      items, [&](const Item& item) { return item.span.begin < line_start; });
  const bool heads_block =
      mistake.span.begin < line_start + line.size() &&
      (!opener_ending(line).empty() || (first != items.end() && (first->is_any(words::definers) ||
                                                                 first->is_any(words::governors))));
  if (heads_block) end = line_start + line.size();

  std::erase_if(*mistakes_, [&](const Diagnostic& each) { return each.span.begin >= begin; });
  if (mistakes_->size() > max_mistakes) throw TooMuch(mistake);
  mistakes_->push_back(std::move(mistake));
  add_spoilt({&file_, begin, static_cast<std::uint32_t>(end)});
  if (const std::string_view opener = opener_ending(line); heads_block && !opener.empty())
    add(Item::Type::Word, opener, std::string(opener));
  reached_ = end;
}

}  // namespace appl::lang
