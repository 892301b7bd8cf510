#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace appl::stdlib::data {

/// What is not given is guessed.
struct CsvOptions {
  std::string encoding{};
  std::optional<char> separator{};
  std::optional<char> decimal{};
  std::optional<int> header_line{};  ///< 0 if there is no header.
  std::vector<std::string> text_columns{};
};

using Cell = std::variant<std::monostate, double, std::string>;

struct Table {
  std::vector<std::string> names{};
  std::vector<std::vector<Cell>> rows{};
  std::vector<std::string> doubts{};  ///< For warnings.
};

Table read_csv(const std::string& bytes, const CsvOptions& options);

}  // namespace appl::stdlib::data
