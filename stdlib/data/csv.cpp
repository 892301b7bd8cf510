#include "stdlib/data/csv.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <appl/result.hpp>
#include <set>

#include "lang/source/spelling.hpp"
#include "stdlib/data/numbers.hpp"
#include "stdlib/data/records.hpp"
#include "stdlib/data/text.hpp"

namespace appl::stdlib::data {
namespace {

bool is_number(const std::string& field) {
  return read_number(field, '.') || read_number(field, ',');
}
bool has_numbers(const Record& record) { return std::ranges::any_of(record.fields, is_number); }
std::size_t filled(const Record& record) {
  return record.fields.size() - std::ranges::count(record.fields, "");
}
bool is_comment(const Record& record) { return record.fields[0].starts_with("# "); }

bool is_missing(const std::string& field) {
  return field.empty() ||
         lang::is_one_of(lang::lower_case(field), "na n/a #n/a nan null none - – — ..");
}

/// Such as a postcode, whose first zero would be lost.
bool is_code(const std::string& field) {
  return field.size() > 1 && field[0] == '0' &&
         field.find_first_not_of("0123456789") == std::string::npos;
}

/// The first row that is as wide as the table, unless it is a title that a gap sets apart.
std::size_t guess_header(const std::vector<Record>& records) {
  const std::size_t width =
      commonest(records, [](const Record& record) { return record.extent(); }).first;
  const auto is_wide = [&](const Record& record) {
    return record.extent() >= width && filled(record) >= width - width / 2 && !is_comment(record);
  };
  const auto first = std::find_if(records.begin(), records.end(), is_wide);
  if (first == records.end())
    throw Failure("no line looks like a header; name it, as in ['header': 1]");
  auto header = first;
  constexpr std::ptrdiff_t most_titles = 10;
  for (auto row = first + 1; row != records.end() && row - first < most_titles; ++row) {
    if (row[-1].extent() > 0 || row->extent() == 0) continue;
    const bool heads = filled(*row) >= width && !has_numbers(*row) && row + 1 != records.end() &&
                       has_numbers(row[1]) &&
                       std::ranges::none_of(row->fields, [](const std::string& field) {
                         return !field.empty() && is_missing(field);
                       });
    if (heads) header = row;
    break;
  }
  if (static_cast<std::size_t>(std::ranges::count_if(header->fields, is_number)) == filled(*header))
    throw Failure(fmt::format(
        "line {0} has only numbers, so it may not be a header; say ['header': 0] if there "
        "is none, or ['header': {0}], or name the 'separator' and 'decimal'",
        header->line));
  return header - records.begin();
}

std::vector<std::string> names_in(const Record& header, std::size_t width) {
  std::vector<std::string> names;
  std::set<std::string> taken;
  for (std::size_t at = 0; at < width; ++at) {
    const std::string& field = header.fields[at];
    std::string& name =
        names.emplace_back(field.empty() ? fmt::format("column {}", at + 1) : field);
    while (!taken.insert(name).second) name += fmt::format(" {}", at + 1);
  }
  return names;
}

/// Which decimal marks a column's fields call for.
struct Evidence {
  bool numeric = false;
  std::set<char> marks{};
  std::string doubtful{};  ///< The place of a field that is one number or another, such as 1,234.
  bool doubtful_commas = false;
  std::string stray{};  ///< The place of a field that is no number.
};

class Reader {
public:
  Reader(const std::string& text, const CsvOptions& options) : options_(options) {
    Records records = split_records(text, options.separator);
    separator_ = records.separator;
    if (std::ranges::all_of(records.all, [](const Record& record) { return record.extent() == 0; }))
      throw Failure("it is empty");
    take_rows(std::move(records.all));
  }

  Table read() {
    for (const std::string& name : options_.text_columns) {
      if (std::ranges::count(table_.names, name) == 0)
        throw Failure(fmt::format("it has no column '{}'; there are {}", name,
                                  fmt::join(table_.names, ", ")));
    }
    std::vector<Evidence> columns;
    std::set<char> marks;
    for (std::size_t column = 0; column < width_; ++column) {
      const Evidence& evidence = columns.emplace_back(survey(column));
      if (evidence.numeric) marks.insert(evidence.marks.begin(), evidence.marks.end());
    }
    if (rows_.size() > 2 && std::ranges::any_of(columns, &Evidence::numeric)) doubt_end_rows();
    table_.rows.resize(rows_.size());
    for (std::size_t column = 0; column < width_; ++column) convert(column, columns[column], marks);
    return std::move(table_);
  }

private:
  void take_rows(std::vector<Record> records) {
    std::optional<Record> header;
    if (options_.header_line != 0) {
      const auto at = options_.header_line
                          ? std::ranges::find(records, *options_.header_line, &Record::line)
                          : records.begin() + static_cast<std::ptrdiff_t>(guess_header(records));
      if (at == records.end() || at->extent() == 0)
        throw Failure(fmt::format("no row starts on line {}", *options_.header_line));
      header = *at;
      records.erase(records.begin(), at + 1);
    }
    while (!records.empty() &&
           (records.back().extent() == 0 || (header && is_footnote(records, *header)))) {
      if (records.back().extent() > 0)
        table_.doubts.push_back(fmt::format(
            "line {} seems to be a note below the table, and is left out", records.back().line));
      records.pop_back();
    }
    width_ = header ? header->extent() : 0;
    for (Record& record : records) {
      if (record.extent() == 0 || (is_comment(record) && filled(record) == 1) ||
          (header && record.fields == header->fields))
        continue;
      if (header && record.extent() > header->fields.size())
        throw Failure(fmt::format(
            "line {} has {} fields, but the header on line {} has {}; quote any '{}' that is part "
            "of a "
            "field, or name the 'header' or 'separator'",
            record.line, record.extent(), header->line, header->fields.size(), separator_));
      width_ = std::max(width_, record.extent());
      rows_.push_back(std::move(record));
    }
    if (header) table_.names = names_in(*header, width_);
    check_cell_count(width_ * rows_.size());
    for (Record& row : rows_) row.fields.resize(width_);
  }

  /// They are kept, since they may be data after all.
  void doubt_end_rows() {
    if (!has_numbers(rows_.front()))
      table_.doubts.push_back(
          fmt::format("line {} has no numbers; if it gives units, leave it out with SLICE",
                      rows_.front().line));
    if (lang::is_one_of(lang::lower_case(rows_.back().fields[0]), "total totals total: sum"))
      table_.doubts.push_back(fmt::format("line {} seems to be a total; to leave it out, use SLICE",
                                          rows_.back().line));
  }

  /// Whether the last record is one field that is set apart, by a gap or by having no separators.
  static bool is_footnote(const std::vector<Record>& records, const Record& header) {
    auto above = records.rbegin();
    while (above != records.rend() && above->extent() == 1) ++above;
    return header.extent() > 1 && records.back().extent() == 1 &&
           (records.back().fields.size() == 1 || (above != records.rend() && above->extent() == 0));
  }

  [[nodiscard]] std::string place_of(const Record& row, std::size_t column) const {
    return fmt::format("'{}' on line {}", row.fields[column], row.line);
  }

  [[nodiscard]] Evidence survey(std::size_t column) const {
    if (!table_.names.empty() &&
        std::ranges::count(options_.text_columns, table_.names[column]) > 0)
      return {};
    Evidence evidence;
    std::ptrdiff_t lead = 0;  // Of numbers over other text.
    for (const Record& row : rows_) {
      const std::string& field = row.fields[column];
      if (is_code(field)) return {};
      if (is_missing(field)) continue;
      const std::optional<double> dotted = read_number(field, options_.decimal.value_or('.'));
      const std::optional<double> commaed = read_number(field, options_.decimal.value_or(','));
      lead += dotted || commaed ? 1 : -1;
      if (!dotted && !commaed && evidence.stray.empty()) evidence.stray = place_of(row, column);
      if (dotted == commaed) continue;
      if (!dotted || !commaed) {
        evidence.marks.insert(dotted ? '.' : ',');
        continue;
      }
      if (evidence.doubtful.empty()) evidence.doubtful = place_of(row, column);
      evidence.doubtful_commas = evidence.doubtful_commas || field.find(',') != std::string::npos;
    }
    evidence.numeric = lead > 0;
    return evidence;
  }

  /// By the column itself, or else by the other columns, or else by the separator.
  [[nodiscard]] char decimal_mark(const Evidence& column, const std::set<char>& all_marks) const {
    if (options_.decimal) return *options_.decimal;
    if (column.marks.size() == 1) return *column.marks.begin();
    if (column.marks.size() == 2)
      throw Failure(
          "a column has both decimal points and decimal commas; mend it, or say ['decimal': '.'] "
          "or ['decimal': ',']");
    if (all_marks.size() == 1) return *all_marks.begin();
    if (column.doubtful.empty() || (separator_ != ';' && !column.doubtful_commas)) return '.';
    throw Failure(
        fmt::format("{} may have decimals or thousands; say ['decimal': '.'] or ['decimal': ',']",
                    column.doubtful));
  }

  void convert(std::size_t column, const Evidence& evidence, const std::set<char>& all_marks) {
    const char decimal = evidence.numeric ? decimal_mark(evidence, all_marks) : '.';
    if (evidence.numeric && !evidence.stray.empty())
      table_.doubts.push_back(fmt::format(
          "{} is not a number like the rest of its column, and stays text", evidence.stray));
    for (std::size_t at = 0; at < rows_.size(); ++at) {
      std::string& field = rows_[at].fields[column];
      Cell& cell = table_.rows[at].emplace_back();
      if (evidence.numeric ? is_missing(field) : field.empty()) continue;
      const std::optional<double> number =
          evidence.numeric ? read_number(field, decimal) : std::nullopt;
      cell = number ? Cell(*number) : Cell(std::move(field));
    }
  }

  const CsvOptions& options_;
  char separator_;
  std::size_t width_ = 0;
  std::vector<Record> rows_;
  Table table_;
};

}  // namespace

Table read_csv(const std::string& bytes, const CsvOptions& options) {
  return Reader(decode(bytes, options.encoding), options).read();
}

}  // namespace appl::stdlib::data
