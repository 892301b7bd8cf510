#include "stdlib/formats/columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <appl/result.hpp>
#include <charconv>
#include <set>

#include "stdlib/formats/numbers.hpp"

namespace appl::stdlib::data {
namespace {

/// Such as a postcode, whose first zero would be lost.
bool starts_with_zero(const std::string& field) {
  return field.size() > 1 && field[0] == '0' &&
         field.find_first_not_of("0123456789") == std::string::npos;
}

/// Such as 192.168.100.200, which could pass for a number with its thousands set apart.
bool is_address(const std::string& field) {
  const char* at = field.data();
  const char* const end = at + field.size();
  for (int part = 0; part < 4; ++part) {
    std::uint8_t byte = 0;
    const auto read = std::from_chars(at, end, byte);
    if (read.ec != std::errc() || (part < 3 ? *read.ptr != '.' : read.ptr != end)) return false;
    at = read.ptr + 1;
  }
  return true;
}

/// Such as 1.2.3, beside which 1.10 is not 1.1.
bool is_version(const std::string& field) {
  return field.find_first_not_of("0123456789.") == std::string::npos &&
         field.find("..") == std::string::npos && std::ranges::count(field, '.') > 1;
}

/// What a column's fields say of it. A place is a field and its line, for a message.
struct Evidence {
  bool numeric = false;
  std::set<char> marks{};       ///< The decimal marks that its fields call for.
  std::set<char> marks_seen{};  ///< Those that they have; 1.000.000 only calls for a comma.
  std::string doubtful{};  ///< The place of a field that is one number or another, as 1,234 is.
  bool doubtful_commas = false;
  std::string stray{};           ///< The place of a field that is no number.
  std::string other_currency{};  ///< The place of a field whose sign is unlike an earlier one's.
};

class Converter {
public:
  Converter(Records records, const CsvOptions& options, Table& table)
      : rows_(std::move(records.all)),
        separator_(records.separator),
        options_(options),
        table_(table) {}

  void run() {
    std::vector<Evidence> columns;
    for (std::size_t column = 0; column < rows_[0].fields.size(); ++column) {
      const Evidence& evidence = columns.emplace_back(survey(column));
      if (!evidence.numeric) continue;
      marks_.insert(evidence.marks.begin(), evidence.marks.end());
      marks_seen_.insert(evidence.marks_seen.begin(), evidence.marks_seen.end());
    }
    table_.rows.resize(rows_.size());
    for (std::size_t column = 0; column < columns.size(); ++column)
      convert(column, columns[column]);
  }

private:
  [[nodiscard]] Evidence survey(std::size_t column) const {
    if (!table_.names.empty() &&
        std::ranges::count(options_.text_columns, table_.names[column]) > 0)
      return {};
    Evidence evidence;
    std::ptrdiff_t lead = 0;  // Of numbers over other text.
    bool only_addresses = true;
    std::string_view currency;
    for (const Record& row : rows_) {
      const std::string& field = row.fields[column];
      const auto note = [&](std::string& place) {
        if (place.empty()) place = fmt::format("'{}' on line {}", field, row.line);
      };
      if (is_gap(field)) continue;
      const std::optional<Numeral> dotted = read_number(field, options_.decimal.value_or('.'));
      const std::optional<Numeral> commaed = read_number(field, options_.decimal.value_or(','));
      const std::optional<Numeral>& either = dotted ? dotted : commaed;
      lead += either ? 1 : -1;
      if (!either && is_version(field)) return {};
      if (!either) {
        note(evidence.stray);
        continue;
      }
      if (starts_with_zero(field) || either->is_too_long) return {};
      only_addresses = only_addresses && is_address(field);
      if (currency.empty()) currency = either->currency;
      if (!either->currency.empty() && either->currency != currency) note(evidence.other_currency);
      if (!dotted || !commaed) {
        evidence.marks.insert(dotted ? '.' : ',');
        if (either->has_decimal_mark) evidence.marks_seen.insert(dotted ? '.' : ',');
      } else if (dotted->value != commaed->value) {
        note(evidence.doubtful);
        evidence.doubtful_commas = evidence.doubtful_commas || field.find(',') != std::string::npos;
      }
    }
    evidence.numeric = lead > 0 && !only_addresses;
    return evidence;
  }

  /// By the column itself, or else by the other columns, or else by the separator.
  [[nodiscard]] char decimal_mark(const Evidence& column) const {
    if (options_.decimal) return *options_.decimal;
    if (column.marks.size() == 1) return *column.marks.begin();
    if (column.marks.size() == 2)
      throw Failure(
          "a column has both decimal points and decimal commas; mend it, or say ['decimal': '.'] "
          "or ['decimal': ',']");
    if (column.doubtful.empty() || marks_ == std::set{'.'}) return '.';
    // Several dots in another column may be a version or a telephone's number, and prove nothing.
    if (marks_ == std::set{','} && !marks_seen_.empty()) return ',';
    if (separator_ != ';' && !column.doubtful_commas && marks_.empty()) return '.';
    throw Failure(
        fmt::format("{} may have decimals or thousands; say ['decimal': '.'] or ['decimal': ',']",
                    column.doubtful));
  }

  void convert(std::size_t column, const Evidence& evidence) {
    const bool numeric = evidence.numeric && evidence.other_currency.empty();
    const char decimal = numeric ? decimal_mark(evidence) : '.';
    if (evidence.numeric && !numeric)
      table_.doubts.push_back(
          fmt::format("{} is in another currency than those above it, so its column stays text",
                      evidence.other_currency));
    if (numeric && !evidence.stray.empty())
      table_.doubts.push_back(fmt::format(
          "{} is not a number like the rest of its column, and stays text", evidence.stray));
    for (std::size_t at = 0; at < rows_.size(); ++at) {
      std::string& field = rows_[at].fields[column];
      Cell& cell = table_.rows[at].emplace_back();
      if (evidence.numeric ? is_gap(field) : field.empty()) continue;
      const std::optional<Numeral> number = numeric ? read_number(field, decimal) : std::nullopt;
      cell = number ? Cell(number->value) : Cell(std::move(field));
    }
  }

  std::vector<Record> rows_;
  char separator_;
  const CsvOptions& options_;
  Table& table_;
  std::set<char> marks_, marks_seen_;  ///< Of all the columns of numbers.
};

}  // namespace

void convert_columns(Records records, const CsvOptions& options, Table& table) {
  if (!records.all.empty()) Converter(std::move(records), options, table).run();
}

}  // namespace appl::stdlib::data
