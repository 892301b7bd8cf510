#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace appl::lang {

struct SourceFile {
  std::string name;
  std::string text;  ///< UTF-8, with "\n" ending each line.
  bool library = false;
  int first_line = 1;  ///< Of a piece of a conversation, the line that it starts on.
  int unit = 0;        ///< The UnitId that it was compiled in.
};

/// A stretch of a source file, in bytes.
struct Span {
  const SourceFile* file = nullptr;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] Span through(Span last) const { return {file, begin, last.end}; }
};

/// Where a span starts, as people count: from 1, and in characters.
struct Position {
  int line = 0;
  int column = 0;
  std::string_view line_text;
  std::size_t line_begin = 0;
};

Position position_of(Span span);

/// From this byte to the end of its line, without the line end.
std::string_view rest_of_line(const SourceFile& file, std::size_t from);

/// "FILE:LINE:COLUMN".
std::string describe(Span span);

/// Turns a file's text from the bytes that were saved into UTF-8. Throws SourceError.
void decode(SourceFile& file);

}  // namespace appl::lang
