#include "stdlib/formats/header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <appl/result.hpp>
#include <cmath>

#include "stdlib/formats/numbers.hpp"

namespace appl::stdlib::data {
namespace {

/// Rows that are looked at to learn what a column holds, and lines that are tried as the header.
constexpr std::size_t rows_sampled = 100;
constexpr std::size_t most_lines_tried = 50;

/// What a line seems to be, by what it has in the columns that are numbers below it.
enum class Seems : std::uint8_t { Names, Data, Either };

bool is_year(double number) {
  return number == std::floor(number) && number >= 1000 && number <= 2200;
}

/// Years, or steps such as 10, 20, 30, are how people name columns with numbers.
bool is_series(const std::vector<double>& numbers) {
  const bool ordered = std::ranges::adjacent_find(numbers, std::greater_equal()) == numbers.end() ||
                       std::ranges::adjacent_find(numbers, std::less_equal()) == numbers.end();
  if (numbers.empty() || !ordered) return false;
  if (std::ranges::all_of(numbers, is_year)) return true;
  for (std::size_t at = 2; at < numbers.size(); ++at) {
    const double step = numbers[1] - numbers[0];
    if (std::abs(numbers[at] - numbers[at - 1] - step) > 1e-9 * std::abs(step)) return false;
  }
  return numbers.size() > 2;
}

std::vector<double> numbers_in(const Record& record) {
  std::vector<double> numbers;
  for (const std::string& field : record.fields) {
    if (const auto number = read_number(field, '.')) numbers.push_back(number->value);
  }
  return numbers;
}

class HeaderSearch {
public:
  explicit HeaderSearch(const std::vector<Record>& records)
      : records_(records),
        width_(commonest(records, [](const Record& record) { return record.extent(); }).first) {
    for (std::size_t at = 0; at < records.size(); ++at) {
      if (!records[at].is_blank()) places_.push_back(at);
    }
  }

  [[nodiscard]] std::size_t run() const {
    std::size_t at = 0;
    while (at + 1 < places_.size() && is_title(at)) ++at;
    at = past_preamble(at);
    const bool under_title = at > 0 && !follows_gap(at);
    const Seems seems = what_seems(at);
    // With data directly below it, the "title" was a header that lacks some names.
    if (seems == Seems::Data && under_title && !is_like_comment(line(at - 1)))
      return places_[at - 1];
    if (seems == Seems::Data || numbers_in(line(at)).size() == line(at).filled()) {
      throw Failure(fmt::format(
          "line {0} {1}, so it may not be a header; say ['header': 0] if there is none, or "
          "['header': {0}], or name the 'separator' and 'decimal'",
          line(at).line,
          numbers_in(line(at)).size() == line(at).filled() ? "has only numbers"
                                                           : "is like the rows below it"));
    }
    if (seems == Seems::Either && under_title && width_ == 2 && !is_like_comment(line(at - 1)))
      refuse_either(at - 1, at);
    return places_[at];
  }

private:
  /// Blank records are not counted here.
  [[nodiscard]] const Record& line(std::size_t at) const { return records_[places_[at]]; }

  /// In a file that is double-spaced, a gap sets nothing apart.
  [[nodiscard]] bool follows_gap(std::size_t at) const {
    const auto blanks_before = [this](std::size_t each) {
      return each < places_.size() ? places_[each] - places_[each - 1] - 1 : 0;
    };
    return blanks_before(at) > std::min(blanks_before(at + 1), blanks_before(at + 2));
  }

  [[noreturn]] void refuse_either(std::size_t first, std::size_t second) const {
    throw Failure(fmt::format(
        "the header may be line {0} or line {1}; say ['header': {0}] or ['header': {1}]",
        line(first).line, line(second).line));
  }

  [[nodiscard]] bool has_numbers_below(std::size_t at, std::size_t column) const {
    int lead = 0;
    for (std::size_t row = at + 1; row < std::min(at + rows_sampled, places_.size()); ++row) {
      const std::vector<std::string>& fields = line(row).fields;
      if (column < fields.size() && !is_gap(fields[column]))
        lead += is_number(fields[column]) ? 2 : -1;
    }
    return lead > 0;
  }

  [[nodiscard]] Seems what_seems(std::size_t at) const {
    int numbers = 0;
    int names = 0;
    int gaps = 0;
    for (std::size_t column = 0; column < line(at).extent(); ++column) {
      const std::string& field = line(at).fields[column];
      // An index has no name, and comes first.
      if ((column == 0 && field.empty()) || !has_numbers_below(at, column)) continue;
      ++(is_gap(field) ? gaps : is_number(field) ? numbers : names);
    }
    if (numbers + names == 0 && gaps > 0) return Seems::Data;
    if (numbers == 0) return names > 0 ? Seems::Names : Seems::Either;
    if (is_series(numbers_in(line(at))) && !is_series(numbers_in(line(at + 1))))
      return Seems::Names;
    return names > 0 ? Seems::Either : Seems::Data;
  }

  [[nodiscard]] bool is_title(std::size_t at) const {
    const Record& record = line(at);
    if (!is_like_comment(record))
      return width_ > 1 && record.filled() == 1 && !is_number(record.fields[record.extent() - 1]);
    // `# of sales,town` is a header, unless a better one comes after it.
    if (record.fields.size() < width_ || is_like_comment(line(at + 1))) return true;
    if (at > most_lines_tried && record.extent() != width_) return true;
    const Seems next = what_seems(at + 1);
    if (next != Seems::Either) return next == Seems::Names;
    if (record.extent() != width_ || follows_gap(at + 1)) return true;
    if (what_seems(at) == Seems::Either) refuse_either(at, at + 1);
    return false;
  }

  /// Notes such as `Station,Oslo` may stand above the header, if they are unlike the table.
  [[nodiscard]] std::size_t past_preamble(std::size_t first) const {
    bool narrow = true;
    bool like_data = false;
    bool all_have_numbers = true;
    for (std::size_t at = first + 1; at < std::min(first + most_lines_tried, places_.size());
         ++at) {
      narrow = narrow && line(at - 1).extent() < width_;
      like_data = like_data || (at > first + 1 && what_seems(at - 1) == Seems::Data);
      all_have_numbers = all_have_numbers && (at == first + 1 || !numbers_in(line(at - 1)).empty());
      if (line(at).fields == line(first).fields) break;
      if (line(at).extent() < width_ || line(at).filled() < width_ - width_ / 2) continue;
      const bool apart = follows_gap(at);
      if (!apart && !narrow) continue;
      const Seems seems = what_seems(at);
      const bool is_table = (like_data && !narrow) || (all_have_numbers && at > first + 2);
      const bool lacks_a_name = !apart && at == first + 1 && line(first).filled() + 1 == width_ &&
                                numbers_in(line(first)).empty();
      if (seems == Seems::Names && ((apart && is_table) || lacks_a_name)) refuse_either(first, at);
      if (seems == Seems::Names && (apart || !like_data)) return at;
      if (seems == Seems::Either && apart && narrow && at == first + 1) return at;
      break;
    }
    return first;
  }

  const std::vector<Record>& records_;
  std::size_t width_;
  std::vector<std::size_t> places_;  ///< Of the records that are not blank.
};

}  // namespace

bool is_like_comment(const Record& record) {
  return !record.starts_with_quote &&
         (record.fields[0].starts_with("# ") || record.fields[0].starts_with("##") ||
          (record.fields[0] == "#" && record.filled() == 1));
}

std::size_t find_header(const std::vector<Record>& records) { return HeaderSearch(records).run(); }

}  // namespace appl::stdlib::data
