#include "lang/source/source_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "lang/source/utf8.hpp"

namespace appl::lang {
namespace {

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit_at = [&](std::size_t at) {
    const auto high = static_cast<unsigned char>(bytes[big_endian ? at : at + 1]);
    const auto low = static_cast<unsigned char>(bytes[big_endian ? at + 1 : at]);
    return static_cast<char32_t>(high << 8 | low);
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t value = unit_at(at);
    if ((value & 0xFC00U) == 0xD800 && at + 3 < bytes.size()) {
      at += 2;
      value = 0x10000 + ((value & 0x3FFU) << 10) + (unit_at(at) & 0x3FFU);
    }
    append_code_point(text, value);
  }
  return text;
}

std::string to_utf8(std::string_view bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) return std::string(bytes.substr(3));
  if (bytes.starts_with("\xFF\xFE")) return from_utf16(bytes.substr(2), false);
  if (bytes.starts_with("\xFE\xFF")) return from_utf16(bytes.substr(2), true);
  return std::string(bytes);
}

}  // namespace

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

std::string describe(Span span) {
  if (!span.file) return "appl";
  const Position position = position_of(span);
  return fmt::format("{}:{}:{}", span.file->name, position.line, position.column);
}

std::string decode_text(std::string_view bytes) {
  std::string text;
  char previous = 0;
  for (const char byte : to_utf8(bytes)) {
    if (byte != '\n' || previous != '\r') text += byte == '\r' ? '\n' : byte;
    previous = byte;
  }
  return text;
}

}  // namespace appl::lang
