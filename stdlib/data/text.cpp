#include "stdlib/data/text.hpp"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <appl/result.hpp>
#include <array>
#include <cerrno>
#include <optional>

namespace appl::stdlib::data {
namespace {

std::optional<std::string> convert(const std::string& bytes, const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    throw Failure(fmt::format("there is no encoding named '{}'", encoding));
  std::string text;
  text.reserve(bytes.size());
  char* from = const_cast<char*>(bytes.data());  // iconv only reads it.
  std::size_t unread = bytes.size();
  for (bool more = true; more;) {
    std::array<char, 16384> buffer{};
    char* to = buffer.data();
    std::size_t room = buffer.size();
    more = iconv(converter, &from, &unread, &to, &room) == SIZE_MAX && errno == E2BIG;
    text.append(buffer.data(), to);
  }
  iconv_close(converter);
  return unread == 0 ? std::optional(std::move(text)) : std::nullopt;
}

std::string guess_encoding(const std::string& bytes) {
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0"))
    throw Failure("it is a workbook or an archive, not text; save it as CSV");
  if (bytes.starts_with("\xFF\xFE") || (bytes.size() > 1 && bytes[1] == 0)) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF") || bytes.starts_with('\0')) return "UTF-16BE";
  return bytes.starts_with("\xEF\xBB\xBF") || convert(bytes, "UTF-8") ? "UTF-8" : "WINDOWS-1252";
}

}  // namespace

std::string decode(const std::string& bytes, std::string encoding) {
  if (encoding.empty()) encoding = guess_encoding(bytes);
  const std::optional<std::string> raw = convert(bytes, encoding);
  if (!raw || raw->find('\0') != std::string::npos)
    throw Failure(
        fmt::format("it is not text in {}; if it has another encoding, name that", encoding));
  constexpr std::string_view mark = "\uFEFF";
  std::string text;
  text.reserve(raw->size());
  for (std::size_t at = raw->starts_with(mark) ? mark.size() : 0; at < raw->size(); ++at) {
    if (raw->compare(at, 2, "\r\n") != 0) text += (*raw)[at] == '\r' ? '\n' : (*raw)[at];
  }
  return text;
}

std::string_view trimmed(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : {" ", "\t", "\n", "\r", "\u00A0", "\u202F", "\u200B"}) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

}  // namespace appl::stdlib::data
