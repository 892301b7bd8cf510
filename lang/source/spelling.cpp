#include "lang/source/spelling.hpp"

#include <algorithm>
#include <numeric>

namespace appl::lang {
namespace {

/// Edits needed to turn one word into the other; swapping two neighbours is one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> old(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(old.begin(), old.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
    older.swap(old);
    old.swap(row);
  }
  return old.back();
}

}  // namespace

std::string nearest_word(std::string_view word, const std::vector<std::string>& known) {
  const std::string wanted = upper_case(word);
  std::size_t least = std::min<std::size_t>(word.size() / 3, 3) + 1;
  std::string nearest;
  for (const std::string& candidate : known) {
    constexpr std::size_t telling_prefix = 6;
    if (word.size() >= telling_prefix && candidate.size() > word.size() + 2 &&
        candidate.starts_with(word))
      return candidate;
    // A function that gives a changed copy is named by the participle of its verb.
    if (candidate == wanted + "ED" || candidate == wanted + "D") return candidate;
    const auto [shorter, longer] = std::minmax({candidate.size(), word.size()});
    if (candidate == word || longer - shorter >= least) continue;
    const std::size_t distance = edit_distance(wanted, upper_case(candidate));
    if (distance < least) {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string did_you_mean(std::string_view word, const std::vector<std::string>& known,
                         std::string otherwise) {
  const std::string nearest = nearest_word(word, known);
  return nearest.empty() ? std::move(otherwise) : "did you mean " + nearest + "?";
}

bool is_one_of(std::string_view word, std::string_view list) {
  if (word.empty()) return false;
  for (auto at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

std::vector<std::string> split_words(std::string_view list) {
  std::vector<std::string> words;
  while (!list.empty()) {
    const std::size_t length = std::min(list.find(' '), list.size());
    if (length > 0) words.emplace_back(list.substr(0, length));
    list.remove_prefix(std::min(length + 1, list.size()));
  }
  return words;
}

}  // namespace appl::lang
