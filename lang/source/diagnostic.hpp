#pragma once

#include <exception>
#include <optional>
#include <string>
#include <vector>

#include "lang/source/source_file.hpp"

namespace appl::lang {

/// An edit that an editor can offer.
struct Fix {
  Span span{};
  std::string text{};
};

struct Diagnostic {
  Span span{};
  std::string message{};
  std::string help{};                ///< The likely fix, if we know one.
  std::vector<std::string> trail{};  ///< The calls that led here, the strand and the time.
  bool warning = false;
  bool unfinished = false;    ///< More text at the end could mend it.
  std::string lacked_word{};  ///< If it is that a word is unknown, or has no form that fits.
  std::optional<Fix> fix{};
};

/// The whole message as a terminal shows it: place, cause, line, caret, fix and trail.
std::string render(const Diagnostic& diagnostic);

/// None if `right` is empty.
std::optional<Fix> fix_at(Span span, std::string right);

/// A mistake found before the program runs.
struct SourceError : std::exception {
  explicit SourceError(Diagnostic found) : diagnostic(std::move(found)) {}
  [[nodiscard]] const char* what() const noexcept override { return diagnostic.message.c_str(); }
  Diagnostic diagnostic;
};

/// A limit has been passed, so there is no reading on.
struct TooMuch : SourceError {
  using SourceError::SourceError;
};

[[noreturn]] void reject(Span span, std::string message, std::string help = {});
/// For a mistake that is mended by writing `right` in its place, unless that is empty.
[[noreturn]] void reject_slip(Span span, std::string message, std::string help, std::string right);
[[noreturn]] void reject_for_lack(std::string_view word, Span span, std::string message,
                                  std::string help, std::string right = {});

}  // namespace appl::lang
