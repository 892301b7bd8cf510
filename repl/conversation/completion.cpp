#include "conversation/completion.hpp"

#include <algorithm>
#include <appl/files.hpp>
#include <filesystem>
#include <set>

#include "conversation/statements.hpp"

namespace appl::cli {
namespace {

bool is_in_word(char byte) {
  return (byte & 0x80) != 0 || (byte >= '0' && byte <= '9') ||
         ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') ||
         std::string_view("_.@$").find(byte) != std::string_view::npos;
}

std::set<std::string> files_starting(std::string_view typed) {
  namespace fs = std::filesystem;
  const std::string folder(typed.substr(0, typed.rfind('/') + 1));
  std::set<std::string> found;
  std::error_code error;
  for (fs::directory_iterator entry(beside("", folder.empty() ? "." : folder), error);
       entry != fs::directory_iterator(); entry.increment(error)) {
    const std::string name = folder + entry->path().filename().string();
    if (name.starts_with(typed)) found.insert(name + (entry->is_directory(error) ? "/" : "'"));
  }
  return found;
}

std::set<std::string> words_starting(std::string_view& typed, std::string_view before,
                                     const std::vector<Console::Spelling>& spellings) {
  const bool at_start =
      before.empty() || before.ends_with(';') || before.ends_with("THEN") || before.ends_with("DO");
  const auto find = [&](bool for_its_place) {
    std::set<std::string> found;
    const std::string wanted = upper_case(typed);
    for (const auto& [text, starts_statement, follows] : spellings) {
      if (upper_case(text).starts_with(wanted) &&
          (!for_its_place || (at_start ? starts_statement : follows)))
        found.insert(text);
    }
    return found;
  };
  std::set<std::string> found = find(true);
  if (found.empty()) found = find(false);
  if (found.empty() && typed.starts_with('@')) {
    typed.remove_prefix(1);
    found = find(false);
  }
  return typed.empty() ? std::set<std::string>{} : found;
}

}  // namespace

Completion complete(std::string_view line, const std::vector<Console::Spelling>& spellings) {
  const bool in_quotes = std::ranges::count(line, '\'') % 2 == 1;
  const auto start =
      in_quotes ? line.rfind('\'') + 1
                : std::find_if_not(line.rbegin(), line.rend(), is_in_word).base() - line.begin();
  std::string_view typed = line.substr(start);
  const std::set<std::string> found =
      in_quotes ? files_starting(typed)
                : words_starting(typed, trimmed(line.substr(0, start)), spellings);
  if (found.empty()) return {};

  // It takes the case of a choice that has the typed case, if there is one.
  const auto as_typed = std::ranges::find_if(
      found, [&](const std::string& choice) { return choice.starts_with(typed); });
  std::string shared = as_typed == found.end() ? *found.begin() : *as_typed;
  for (const std::string& choice : found) {
    const std::string one = upper_case(shared);
    const std::string other = upper_case(choice);
    auto length = static_cast<std::size_t>(std::ranges::mismatch(one, other).in1 - one.begin());
    while (length > 0 && (shared[length] & 0xC0) == 0x80) --length;
    shared.resize(length);
  }
  return {typed.size(), shared, {found.begin(), found.end()}};
}

}  // namespace appl::cli
