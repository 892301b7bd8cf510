#include "stdlib/formats/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <appl/result.hpp>

#include "lang/source/encoding.hpp"
#include "runtime/frame/stoppable.hpp"

namespace appl::stdlib::data {

std::string text_of(const std::string& bytes, const std::string& encoding,
                    std::string_view example) {
  try {
    return run_stoppably(bytes.size() > 1 << 20, [bytes, encoding] {
      return lang::decode_text(bytes, encoding.empty() ? "UTF-8" : encoding);
    });
  } catch (const lang::EncodingError& error) {
    throw Failure(
        fmt::format("{}; save it as UTF-8, or name its encoding, as in {}", error.what(), example));
  }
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
