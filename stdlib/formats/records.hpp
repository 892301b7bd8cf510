#pragma once

#include <optional>
#include <string>
#include <vector>

namespace appl::stdlib::data {

/// A row of a CSV file, as text.
struct Record {
  int line = 0;
  std::vector<std::string> fields{};
  bool starts_with_quote = false;

  /// The number of its fields up to the last that is not empty.
  [[nodiscard]] std::size_t extent() const;
  /// The number of its fields that are not empty.
  [[nodiscard]] std::size_t filled() const;
  [[nodiscard]] bool is_blank() const { return extent() == 0; }
};

struct Records {
  char separator = ',';
  std::vector<Record> all{};  ///< Blank ones too.
};

/// Whether a field is a number, with either decimal mark.
bool is_number(const std::string& field);
/// Whether a field, among numbers, stands for one that is missing.
bool is_gap(const std::string& field);

/// Throws Failure if a table has too many.
void check_cell_count(std::size_t count);

/// With no separator given, it is the one that makes the rows most alike.
Records split_records(std::string_view text, std::optional<char> separator);

/// The `measure` that most records have, and how many have it. Blank ones are not counted.
std::pair<std::size_t, std::size_t> commonest(const std::vector<Record>& records,
                                              std::size_t (*measure)(const Record&));

}  // namespace appl::stdlib::data
