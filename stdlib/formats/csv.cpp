// Which records of a file are its rows. None that may be data is left out.
#include "stdlib/formats/csv.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <appl/result.hpp>
#include <set>

#include "lang/source/spelling.hpp"
#include "stdlib/formats/columns.hpp"
#include "stdlib/formats/header.hpp"
#include "stdlib/formats/text.hpp"

namespace appl::stdlib::data {
namespace {

bool has_numbers(const Record& record) { return std::ranges::any_of(record.fields, is_number); }

/// Such as `-----`, or the fence round a table that was pasted from Markdown.
bool is_rule(const Record& record) {
  const std::string& field = record.fields[0];
  return field.size() > 2 && field.find_first_not_of("-=_`~") == std::string::npos;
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

class Reader {
public:
  Reader(const std::string& text, const CsvOptions& options)
      : options_(options), records_(split_records(text, options.separator)) {}

  Table read() {
    if (std::ranges::all_of(rows_, &Record::is_blank)) throw Failure("it is empty");
    take_header();
    std::size_t width = header_ ? header_->extent() : 0;
    for (const Record& row : rows_) width = std::max(width, row.extent());
    if (width == 1) {
      sift_one_column();
    } else {
      sift_table();
    }
    if (header_) name_columns(width);
    check_cell_count(width * rows_.size());
    doubt_end_rows();
    for (Record& row : rows_) row.fields.resize(width);
    convert_columns(std::move(records_), options_, table_);
    return std::move(table_);
  }

private:
  void take_header() {
    if (options_.header_line == 0) {
      rows_.erase(rows_.begin(), std::ranges::find_if(rows_, [](const Record& row) {
                    return !row.is_blank() || row.starts_with_quote;
                  }));
      return;
    }
    const auto at = options_.header_line
                        ? std::ranges::find(rows_, *options_.header_line, &Record::line)
                        : rows_.begin() + static_cast<std::ptrdiff_t>(find_header(rows_));
    if (at == rows_.end() || at->is_blank())
      throw Failure(fmt::format("no row starts on line {}", *options_.header_line));
    header_ = *at;
    rows_.erase(rows_.begin(), at + 1);
  }

  [[nodiscard]] bool repeats_header(const Record& row) const {
    return header_ && row.fields == header_->fields;
  }

  [[nodiscard]] bool starts_with_numbers() const {
    const auto numbers =
        std::ranges::count_if(rows_, [](const Record& row) { return is_number(row.fields[0]); });
    return 2 * numbers >=
           std::ranges::count_if(rows_, [](const Record& row) { return !is_gap(row.fields[0]); });
  }

  /// Here a blank line is an empty cell, and among words any line may be one more.
  void sift_one_column() {
    const auto is_bare = [](const Record& row) { return row.is_blank() && !row.starts_with_quote; };
    while (!rows_.empty() && is_bare(rows_.back())) rows_.pop_back();
    const bool double_spaced = rows_.size() > 2 && (!header_ || is_bare(rows_[0])) &&
                               std::ranges::adjacent_find(rows_, {}, is_bare) == rows_.end();
    const bool numbers = starts_with_numbers();
    std::erase_if(rows_, [&](const Record& row) {
      return (double_spaced && is_bare(row)) ||
             (numbers && !is_gap(row.fields[0]) && !is_number(row.fields[0]) &&
              (is_like_comment(row) || repeats_header(row)));
    });
  }

  void sift_table() {
    std::erase_if(rows_, [&](const Record& row) {
      return (is_like_comment(row) && row.fields.size() == 1) || repeats_header(row);
    });
    if (header_ && header_->extent() > 1) drop_footnotes();
    std::erase_if(rows_, [](const Record& row) { return row.is_blank(); });
  }

  /// A lone field at the end may be a short row. It is a note only if it is prose unlike the rest
  /// of its column, and either a gap sets it apart or that column is numbers.
  void drop_footnotes() {
    const auto end_of_table = std::find_if(rows_.rbegin(), rows_.rend(), [](const Record& row) {
                                return row.extent() > 1;
                              }).base();
    const auto spaces_in = [](const Record& row) { return std::ranges::count(row.fields[0], ' '); };
    const auto has_colon = [](const Record& row) {
      return row.fields[0].find(": ") != std::string::npos;
    };
    std::ptrdiff_t most_spaces = 0;
    for (auto row = rows_.begin(); row != end_of_table; ++row)
      most_spaces = std::max(most_spaces, spaces_in(*row));
    const bool colons = std::any_of(rows_.begin(), end_of_table, has_colon);
    const bool numbers = end_of_table != rows_.begin() && is_number(end_of_table[-1].fields[0]) &&
                         starts_with_numbers();
    const bool gaps_within =
        std::any_of(rows_.begin(), end_of_table, [](const Record& row) { return row.is_blank(); });
    bool apart = false;
    for (auto row = end_of_table; row != rows_.end(); ++row) {
      apart = apart || (row->is_blank() && !gaps_within) || is_rule(*row);
      const bool prose =
          is_rule(*row) || (has_colon(*row) && !colons) || spaces_in(*row) > most_spaces + 1;
      if (!prose || is_number(row->fields[0])) continue;
      table_.doubts.push_back(
          fmt::format("line {} seems to be a note below the table{}", row->line,
                      apart || numbers ? ", and is left out" : "; to leave it out, use SLICE"));
      if (apart || numbers) row->fields = {""};
    }
  }

  void name_columns(std::size_t width) {
    for (const Record& row : rows_) {
      if (row.extent() <= header_->fields.size()) continue;
      throw Failure(fmt::format(
          "line {} has {} fields, but the header on line {} has {}; name every column, quote any "
          "'{}' that is part of a field, or give the 'header' or 'separator'",
          row.line, row.extent(), header_->line, header_->fields.size(), records_.separator));
    }
    table_.names = names_in(*header_, width);
    for (const std::string& name : options_.text_columns) {
      if (std::ranges::count(table_.names, name) == 0)
        throw Failure(fmt::format("it has no column '{}'; there are {}", name,
                                  fmt::join(table_.names, ", ")));
    }
  }

  /// They are kept, since they may be data after all.
  void doubt_end_rows() {
    if (rows_.size() <= 2 || !has_numbers(rows_[1]) || !has_numbers(rows_[2])) return;
    if (!has_numbers(rows_.front()) &&
        !std::ranges::all_of(rows_[0].fields.begin() + 1, rows_[0].fields.end(), is_gap))
      table_.doubts.push_back(
          fmt::format("line {} has no numbers; if it gives units, leave it out with SLICE",
                      rows_.front().line));
    if (lang::is_one_of(lang::lower_case(rows_.back().fields[0]), "total totals total: sum"))
      table_.doubts.push_back(fmt::format("line {} seems to be a total; to leave it out, use SLICE",
                                          rows_.back().line));
  }

  const CsvOptions& options_;
  Records records_;
  std::vector<Record>& rows_ = records_.all;
  std::optional<Record> header_;
  Table table_;
};

}  // namespace

Table read_csv(const std::string& bytes, const CsvOptions& options) {
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0"))
    throw Failure("it is a workbook or an archive, not text; save it as CSV");
  const std::string text =
      text_of(bytes, options.encoding, "READCSV(file, ['encoding': 'windows-1252'])");
  return Reader(text, options).read();
}

}  // namespace appl::stdlib::data
