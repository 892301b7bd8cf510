#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

/// The one place where the bytes of a file become text.
namespace appl::lang {

struct EncodingError : std::runtime_error {
  EncodingError(const std::string& cause, std::string readable)
      : std::runtime_error(cause), text_before(std::move(readable)) {}
  std::string text_before;
};

/// As UTF-8, with lines that end in "\n". The bytes are in the encoding that their byte-order mark
/// gives, or else in the one named. Nothing is guessed: it throws EncodingError.
std::string decode_text(std::string_view bytes, std::string encoding = "UTF-8");

}  // namespace appl::lang
