#include "lang/source/encoding.hpp"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <utility>

namespace appl::lang {
namespace {

using namespace std::string_view_literals;

/// UTF-32's comes before UTF-16's, which it starts with.
constexpr std::array byte_order_marks{
    std::pair("\xEF\xBB\xBF"sv, "UTF-8"), std::pair("\xFF\xFE\0\0"sv, "UTF-32LE"),
    std::pair("\0\0\xFE\xFF"sv, "UTF-32BE"), std::pair("\xFF\xFE"sv, "UTF-16LE"),
    std::pair("\xFE\xFF"sv, "UTF-16BE")};

/// Takes from the bytes as much as it can convert.
std::string take_as_utf8(std::string_view& bytes, const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    throw EncodingError(fmt::format("there is no encoding named '{}'", encoding), "");
  std::string text;
  text.reserve(bytes.size());
  char* from = const_cast<char*>(bytes.data());  // iconv only reads it.
  std::size_t unread = bytes.size();
  // The call with no input lets go of a letter that was held back in case an accent followed.
  for (char** input : {&from, static_cast<char**>(nullptr)}) {
    for (bool more = true; more;) {
      std::array<char, 16384> buffer;
      char* to = buffer.data();
      std::size_t room = buffer.size();
      more = iconv(converter, input, &unread, &to, &room) == SIZE_MAX && errno == E2BIG;
      text.append(buffer.data(), to);
    }
  }
  iconv_close(converter);
  bytes.remove_prefix(bytes.size() - unread);
  return text;
}

std::string with_plain_line_ends(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  char previous = 0;
  for (const char byte : text) {
    if (byte != '\n' || previous != '\r') plain += byte == '\r' ? '\n' : byte;
    previous = byte;
  }
  return plain;
}

}  // namespace

std::string decode_text(std::string_view bytes, std::string encoding) {
  for (const auto& [mark, marked_encoding] : byte_order_marks) {
    if (!bytes.starts_with(mark)) continue;
    bytes.remove_prefix(mark.size());
    encoding = marked_encoding;
    break;
  }
  std::string text = with_plain_line_ends(take_as_utf8(bytes, encoding));
  // No text has a zero, but UTF-16 read as UTF-8 does.
  const std::size_t zero = text.find('\0');
  if (bytes.empty() && zero == std::string::npos) return text;
  text.resize(std::min(zero, text.size()));
  throw EncodingError(
      fmt::format("line {} is not {} text", 1 + std::ranges::count(text, '\n'), encoding), text);
}

}  // namespace appl::lang
