#include "lsp/protocol.hpp"

#include <fmt/format.h>

#include <appl/result.hpp>
#include <appl/text.hpp>
#include <charconv>

namespace appl::lsp {
namespace {

/// A script of the greatest size, with room for its escapes.
constexpr std::size_t most_content_bytes = std::size_t{64} << 20;
constexpr std::size_t most_header_bytes = 4096;
/// Copying a value recurses.
constexpr int most_depth = 100;

/// -1 unless there are just so many digits there.
int hex_at(std::string_view text, std::size_t at, std::size_t digits) {
  const std::string_view own = text.substr(std::min(at, text.size()), digits);
  unsigned number = 0;
  const char* end = std::from_chars(own.data(), own.data() + own.size(), number, 16).ptr;
  return own.size() == digits && end == own.data() + digits ? static_cast<int>(number) : -1;
}

/// An editor's text may hold half of a UTF-16 pair, which the JSON reader would refuse.
void replace_lone_surrogates(std::string& json) {
  const auto half_at = [&](std::size_t at) {
    return json.compare(at, 2, "\\u") == 0 ? hex_at(json, at + 2, 4) & 0xFC00 : 0;
  };
  for (std::size_t at = 0; (at = json.find('\\', at)) != std::string::npos; at += 2) {
    const int half = half_at(at);
    if (half == 0xD800 && half_at(at + 6) == 0xDC00) {
      at += 6;
    } else if (half == 0xD800 || half == 0xDC00) {
      json.replace(at + 2, 4, "FFFD");
    }
  }
}

}  // namespace

std::string path_of(std::string_view uri) {
  if (detail::lower_case(uri.substr(0, 5)) != "file:") return "";
  uri.remove_prefix(5);
  if (uri.starts_with("///")) uri.remove_prefix(2);
  if (uri.starts_with("//localhost/")) uri.remove_prefix(11);
  if (uri.starts_with("//") || !uri.starts_with('/')) return "";
  std::string path;
  for (std::size_t at = 0; at < uri.size(); ++at) {
    const int escaped = uri[at] == '%' ? hex_at(uri, at + 1, 2) : -1;
    path += escaped > 0 ? static_cast<char>(escaped) : uri[at];
    if (escaped > 0) at += 2;
  }
  return path;
}

std::string uri_of(const std::string& path) {
  std::string uri = "file://";
  for (const char byte : path) {
    const bool is_plain = ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') ||
                          std::string_view("0123456789/-._~").find(byte) != std::string_view::npos;
    uri +=
        is_plain ? std::string(1, byte) : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
  }
  return uri;
}

std::optional<std::string> Framing::next() {
  const std::size_t header_bytes =
      std::string_view(unread_).substr(0, most_header_bytes).find("\r\n\r\n");
  if (header_bytes == std::string::npos) {
    if (unread_.size() < most_header_bytes) return std::nullopt;
    throw Failure("standard input is not the Language Server Protocol: its header has no end");
  }
  constexpr std::string_view field = "\ncontent-length:";
  const std::string header =
      "\n" + detail::lower_case(std::string_view(unread_).substr(0, header_bytes));
  const std::size_t at = header.find(field);
  const std::string_view value =
      at == std::string::npos ? ""
                              : detail::trimmed(std::string_view(header).substr(at + field.size()));
  std::size_t length = 0;
  if (std::from_chars(value.data(), value.data() + value.size(), length).ec != std::errc())
    throw Failure("a message on standard input has no Content-Length");
  if (length > most_content_bytes)
    throw Failure(
        fmt::format("a message on standard input is over {} MiB", most_content_bytes >> 20));
  const std::size_t start = header_bytes + 4;
  if (unread_.size() < start + length) return std::nullopt;
  std::string content = unread_.substr(start, length);
  unread_.erase(0, start + length);
  return content;
}

std::string Framing::framed(const Json& message) {
  const std::string content = message.dump(-1, ' ', false, Json::error_handler_t::replace);
  return fmt::format("Content-Length: {}\r\n\r\n{}", content.size(), content);
}

Json parse_message(std::string content) {
  replace_lone_surrogates(content);
  try {
    return Json::parse(content, [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
      return depth <= most_depth ? true
                                 : throw Refusal(Refusal::ParseError, "this is nested too deeply");
    });
  } catch (const Json::exception& error) {
    throw Refusal(Refusal::ParseError, error.what());
  }
}

}  // namespace appl::lsp
