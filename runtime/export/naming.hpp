#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace appl::output {

/// A file name with a place for the frame's number, like out/%04d.png. Any other % is itself.
struct NumberedName {
  std::string before;
  std::string after;
  int digits = 0;

  static std::optional<NumberedName> parse(const std::string& path);
  [[nodiscard]] std::string with(std::int64_t number) const;
  /// The numbers of the files that have such a name now.
  [[nodiscard]] std::vector<std::int64_t> existing() const;
};

}  // namespace appl::output
