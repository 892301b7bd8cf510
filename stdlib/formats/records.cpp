#include "stdlib/formats/records.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <appl/result.hpp>
#include <map>
#include <utility>

#include "lang/source/spelling.hpp"
#include "stdlib/formats/numbers.hpp"
#include "stdlib/formats/text.hpp"

namespace appl::stdlib::data {
namespace {

class Splitter {
public:
  Splitter(std::string_view text, char separator) : text_(text), separator_(separator) {}

  std::vector<Record> split(std::size_t most) {
    std::vector<Record> records;
    for (; next_ < text_.size() && records.size() < most; ++next_, ++line_) {
      Record& record = records.emplace_back(Record{line_, {}, text_[next_] == '"'});
      record.fields.push_back(field());
      while (text_.substr(next_).starts_with(separator_)) {
        ++next_;
        record.fields.push_back(field());
      }
      if (std::exchange(ditto_separators_, 0) + 1 == record.fields.size() &&
          record.fields.size() > 1)
        note_stray_quote(record.line);
    }
    return records;
  }

  std::string fault;  ///< The first, if there is one.

private:
  void note_stray_quote(int first_line) {
    if (!fault.empty()) return;
    fault = fmt::format(
        "a quote on line {} is closed only on line {}, which joins those rows; if it is part of a "
        "field, double it and put the field in quotes",
        first_line, line_);
  }

  /// Two ditto marks in a column pass for the quotes round one row's worth of fields.
  void watch_for_dittos(std::string_view content) {
    const auto is_break = [this](char byte) { return byte == separator_ || byte == '\n'; };
    if (is_break(content.front()) && is_break(content.back()) &&
        (content.front() != '\n' || content.back() != '\n'))
      ditto_separators_ =
          std::ranges::count(content, separator_) / std::ranges::count(content, '\n');
  }

  std::string field() {
    check_cell_count(++fields_);
    std::string content;
    const int first_line = line_;
    const std::size_t start = separator_ == ' ' ? next_ : text_.find_first_not_of(' ', next_);
    if (start < text_.size() && text_[start] == '"') content = quoted(start + 1);
    const std::size_t end =
        std::min(text_.find_first_of(std::string{separator_, '\n'}, next_), text_.size());
    const std::string_view unquoted = text_.substr(next_, end - next_);
    if (line_ > first_line && !trimmed(unquoted).empty()) note_stray_quote(first_line);
    if (line_ > first_line) watch_for_dittos(content);
    content += unquoted;
    next_ = end;
    return std::string(trimmed(content));
  }

  std::string quoted(std::size_t start) {
    const int first_line = line_;
    std::string content;
    for (next_ = start; next_ < text_.size();) {
      const char byte = text_[next_++];
      if (byte == '"' && !text_.substr(next_).starts_with('"')) return content;
      next_ += byte == '"' ? 1 : 0;
      line_ += byte == '\n' ? 1 : 0;
      content += byte;
    }
    if (fault.empty())
      fault = fmt::format("the quote that opens on line {} is never closed", first_line);
    return content;
  }

  std::string_view text_;
  char separator_;
  std::size_t next_ = 0;
  std::size_t fields_ = 0;
  std::size_t ditto_separators_ = 0;
  int line_ = 1;
};

/// Commas come last, since they are also found in numbers and names.
char guess_separator(std::string_view text) {
  constexpr std::size_t sample = 200;
  std::pair<std::size_t, char> best{0, ','};
  for (const char separator : {'\t', ';', '|', ','}) {
    const std::vector<Record> records = Splitter(text, separator).split(sample);
    const auto [width, alike] =
        commonest(records, [](const Record& record) { return record.fields.size(); });
    if (width > 1 && alike > best.first) best = {alike, separator};
  }
  return best.second;
}

}  // namespace

void check_cell_count(std::size_t count) {
  // Each takes some hundreds of bytes on its way to a keyed row.
  constexpr std::size_t most_cells = 5'000'000;
  if (count > most_cells) throw Failure(fmt::format("it has more than {} cells", most_cells));
}

std::size_t Record::extent() const {
  std::size_t count = fields.size();
  while (count > 0 && fields[count - 1].empty()) --count;
  return count;
}

std::size_t Record::filled() const { return fields.size() - std::ranges::count(fields, ""); }

bool is_number(const std::string& field) {
  return read_number(field, '.') || read_number(field, ',');
}

bool is_gap(const std::string& field) {
  return field.find_first_not_of('*') == std::string::npos ||
         lang::is_one_of(lang::lower_case(field), "na n/a #n/a nan null none - – — .. ... …");
}

std::pair<std::size_t, std::size_t> commonest(const std::vector<Record>& records,
                                              std::size_t (*measure)(const Record&)) {
  std::map<std::size_t, std::size_t> counts;
  for (const Record& record : records) {
    if (record.extent() > 0) ++counts[measure(record)];
  }
  std::pair<std::size_t, std::size_t> best;
  for (const auto& [value, count] : counts) {
    if (count >= best.second) best = {value, count};
  }
  return best;
}

Records split_records(std::string_view text, std::optional<char> separator) {
  // Excel's way of naming it.
  constexpr std::string_view hint = "sep=";
  const bool hinted = text.starts_with(hint) && text.find('\n') == hint.size() + 1;
  Records records{separator ? *separator : hinted ? text[hint.size()] : guess_separator(text)};
  Splitter splitter(hinted ? text.substr(hint.size() + 1) : text, records.separator);
  records.all = splitter.split(SIZE_MAX);
  if (!splitter.fault.empty()) throw Failure(splitter.fault);
  return records;
}

}  // namespace appl::stdlib::data
