#include "lang/syntax/reading_on.hpp"

#include "lang/syntax/grammar.hpp"

namespace appl::lang {
namespace {

void keep_first_of_each_line(std::vector<Diagnostic>& mistakes) {
  std::ranges::stable_sort(mistakes, {}, [](const Diagnostic& each) { return each.span.begin; });
  const auto share_line = [](const Diagnostic& a, const Diagnostic& b) {
    return a.span.begin + rest_of_line(*a.span.file, a.span.begin).size() >= b.span.begin;
  };
  mistakes.erase(std::unique(mistakes.begin(), mistakes.end(), share_line), mistakes.end());
}

/// Where ENDs do not match, the indents usually tell which is missing or stray.
std::vector<Phrase> read_leniently(const SourceFile& file, std::vector<Diagnostic>& mistakes) {
  std::vector<Item> items = read_items(file, mistakes);
  std::vector<Diagnostic> by_indents = mistakes;
  auto [phrases, ends_match, inner_definitions] = lay_out(items, {&mistakes});
  if (ends_match && inner_definitions == 0) return std::move(phrases);
  const bool is_indented =
      file.text.find("\n ") != std::string::npos || file.text.find("\n\t") != std::string::npos;
  try {
    std::vector<Phrase> others =
        lay_out(std::move(items), {&by_indents, true, is_indented}).phrases;
    // Each END that is lacking gives one mistake by either way, so more show that the indents lie.
    // But
    // a stray END may have hidden the lack of one before a definition.
    if (by_indents.size() > mistakes.size() + 2 * inner_definitions) return std::move(phrases);
    mistakes = std::move(by_indents);
    return others;
  } catch (const TooMuch&) {
    return std::move(phrases);
  }
}

}  // namespace

std::vector<Phrase> read_phrases(const SourceFile& file, std::vector<Diagnostic>& mistakes) {
  // No guess is made about a file that can be read as it stands.
  std::vector<Diagnostic> own;
  Diagnostic first;
  try {
    return read_phrases(file);
  } catch (const TooMuch&) {
    throw;
  } catch (const SourceError& error) {
    first = error.diagnostic;
  }
  const auto report = [&] {
    if (own.empty()) own.push_back(first);
    keep_first_of_each_line(own);
    mistakes.insert(mistakes.end(), own.begin(), own.end());
  };
  try {
    std::vector<Phrase> phrases = read_leniently(file, own);
    report();
    return phrases;
  } catch (const TooMuch&) {
    report();
    throw;
  }
}

}  // namespace appl::lang
