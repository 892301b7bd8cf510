#include "runtime/export/naming.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <appl/export.hpp>
#include <appl/text.hpp>
#include <charconv>
#include <filesystem>

namespace appl {
namespace output {

std::optional<NumberedName> NumberedName::parse(const std::string& path) {
  const std::size_t name = path.rfind('/') + 1;
  for (std::size_t at = path.find('%', name); at != std::string::npos;
       at = path.find('%', at + 1)) {
    const std::size_t end = path.find_first_not_of("0123456789", at + 1);
    if (end == std::string::npos || path[end] != 'd') continue;
    const std::string width = path.substr(at + 1, end - at - 1);
    if (width.size() > 2 || (width.size() == 2 && width[0] != '0')) continue;
    return NumberedName{path.substr(0, at), path.substr(end + 1),
                        width.empty() ? 1 : std::max(1, width.back() - '0')};
  }
  return std::nullopt;
}

std::string NumberedName::with(std::int64_t number) const {
  return fmt::format("{}{:0{}}{}", before, number, digits, after);
}

std::vector<std::int64_t> NumberedName::existing() const {
  const std::string folder = before.substr(0, before.rfind('/') + 1);
  std::vector<std::int64_t> numbers;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, error), end;
       !error && entry != end; entry.increment(error)) {
    const std::string name = folder + entry->path().filename().string();
    if (!name.starts_with(before)) continue;
    std::int64_t number = 0;
    for (const char* last = name.data() + name.size(); last > name.data() + before.size(); --last) {
      std::from_chars(name.data() + before.size(), last, number);
      if (number < 1 || with(number) != name) continue;
      numbers.push_back(number);
      break;
    }
  }
  std::ranges::sort(numbers);
  return numbers;
}

}  // namespace output

bool would_replace(const std::string& output, const std::string& file) {
  std::error_code missing;
  const std::optional<output::NumberedName> numbered = output::NumberedName::parse(output);
  if (!numbered) return std::filesystem::equivalent(file, output, missing);
  if (detail::lower_case(std::filesystem::canonical(file, missing).extension().string()) !=
      detail::lower_case(std::filesystem::path(output).extension().string()))
    return false;
  return std::ranges::any_of(numbered->existing(), [&](std::int64_t number) {
    return std::filesystem::equivalent(file, numbered->with(number), missing);
  });
}

bool would_replace_any(const std::string& output) {
  std::error_code missing;
  const std::optional<output::NumberedName> numbered = output::NumberedName::parse(output);
  return numbered ? !numbered->existing().empty() : std::filesystem::exists(output, missing);
}

std::vector<std::string> numbered_files(const std::string& path) {
  std::vector<std::string> files;
  if (const auto name = output::NumberedName::parse(path)) {
    for (const std::int64_t number : name->existing()) files.push_back(name->with(number));
  }
  return files;
}

bool is_numbered(const std::string& path) { return output::NumberedName::parse(path).has_value(); }

}  // namespace appl
