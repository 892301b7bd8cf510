#include <appl/tools.hpp>

#include "lang/syntax/formatter.hpp"
#include "runtime/engine/state.hpp"

namespace appl {
namespace {

std::string with_crlf(std::string_view text) {
  std::string changed;
  for (const char byte : text) {
    if (byte == '\n') changed += '\r';
    changed += byte;
  }
  return changed;
}

}  // namespace

std::string format_script(const Script& script) {
  lang::SourceFile file{script.name, script.text};
  try {
    lang::decode(file);
    const std::string text = lang::formatted(file);
    return script.text.find('\r') == std::string::npos ? text : with_crlf(text);
  } catch (const lang::SourceError& error) {
    throw detail::error_at(Error::Kind::Check, error.diagnostic, lang::render(error.diagnostic));
  }
}

}  // namespace appl
