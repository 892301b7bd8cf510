// Checking and formatting.
#include <appl/tools.hpp>

#include "lang/syntax/formatter.hpp"
#include "runtime/engine/state.hpp"
#include "stdlib/install.hpp"

namespace appl {
namespace {

Finding to_finding(const lang::Diagnostic& diagnostic) {
  const lang::Span span = diagnostic.span;
  const lang::Position begin = lang::position_of(span);
  const lang::Position end = lang::position_of({span.file, span.end, span.end});
  return {.warning = diagnostic.warning,
          .message = diagnostic.message,
          .help = diagnostic.help,
          .file = span.file ? span.file->name : "",
          .line = begin.line,
          .column = begin.column,
          .end_line = end.line,
          .end_column = end.column,
          .report = lang::render(diagnostic)};
}

std::string with_crlf(std::string_view text) {
  std::string changed;
  for (const char byte : text) {
    if (byte == '\n') changed += '\r';
    changed += byte;
  }
  return changed;
}

}  // namespace

std::vector<Finding> check_script(Host& host, Script script) {
  detail::EngineState state(&host, {}, stdlib::standard_library());
  const detail::EngineState::Compiled compiled = state.compile_film(std::move(script));
  std::vector<Finding> findings;
  for (const auto& diagnostics : {compiled.mistakes, compiled.warnings})
    std::ranges::transform(diagnostics, std::back_inserter(findings), to_finding);
  return findings;
}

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
