#pragma once

#include <exception>
#include <string>
#include <vector>

#include "lang/source/source_file.hpp"

namespace appl::lang {

struct Diagnostic {
  Span span{};
  std::string message{};
  std::string help{};                ///< The likely fix, if we know one.
  std::vector<std::string> trail{};  ///< The calls that led here, the strand and the time.
  bool warning = false;
  bool unfinished = false;    ///< More text at the end could mend it.
  std::string lacked_word{};  ///< If it is that a word is unknown, or has no form that fits.
};

/// The whole message as a terminal shows it: place, cause, line, caret, fix and trail.
std::string render(const Diagnostic& diagnostic);

/// A mistake found before the program runs.
struct SourceError : std::exception {
  explicit SourceError(Diagnostic found) : diagnostic(std::move(found)) {}
  [[nodiscard]] const char* what() const noexcept override { return diagnostic.message.c_str(); }
  Diagnostic diagnostic;
};

[[noreturn]] void reject(Span span, std::string message, std::string help = {});
[[noreturn]] void reject_for_lack(std::string_view word, Span span, std::string message,
                                  std::string help);
/// For something that is still open where the text ends.
[[noreturn]] void reject_unfinished(Span span, std::string message, std::string help);

}  // namespace appl::lang
