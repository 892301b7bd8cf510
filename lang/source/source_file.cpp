#include "lang/source/source_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "lang/source/diagnostic.hpp"
#include "lang/source/encoding.hpp"
#include "lang/source/utf8.hpp"

namespace appl::lang {
std::string_view Span::text() const {
  return file ? std::string_view(file->text).substr(begin, end - begin) : std::string_view();
}

Position position_of(Span span) {
  if (!span.file) return {};
  const std::string_view text = span.file->text;
  const std::string_view before = text.substr(0, span.begin);
  const std::size_t line_begin = before.rfind('\n') + 1;
  return {.line = span.file->first_line + static_cast<int>(std::ranges::count(before, '\n')),
          .column = 1 + static_cast<int>(count_code_points(before.substr(line_begin))),
          .line_text = text.substr(line_begin, text.find('\n', line_begin) - line_begin),
          .line_begin = line_begin};
}

std::string_view rest_of_line(const SourceFile& file, std::size_t from) {
  const std::string_view rest = std::string_view(file.text).substr(from);
  return rest.substr(0, rest.find('\n'));
}

std::string describe(Span span) {
  if (!span.file) return "appl";
  const Position position = position_of(span);
  return fmt::format("{}:{}:{}", span.file->name, position.line, position.column);
}

void decode(SourceFile& file) {
  try {
    file.text = decode_text(file.text);
  } catch (const EncodingError& error) {
    file.text = error.text_before + "\uFFFD";
    reject({&file, static_cast<std::uint32_t>(error.text_before.size()),
            static_cast<std::uint32_t>(file.text.size())},
           "this file is not UTF-8 text", "save it again with UTF-8 as its encoding");
  }
}

}  // namespace appl::lang
