#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>

namespace appl {

namespace detail {
struct ErrorOrigin;
}

/// A failure outside the script, in words fit for the user.
struct Failure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// What went wrong, and where. `what()` is the whole report, as the appl program prints it.
struct Error : Failure {
  enum class Kind : std::uint8_t {
    Check,  ///< A mistake in a text, none of which has run.
    Run,    ///< An error while running, or a request that cannot be met.
    Limit,  ///< One of the engine's Limits was passed.
    Interrupted,
  };

  explicit Error(const std::string& cause) : Failure(cause), message(cause) {}
  Error(Kind own_kind, std::string cause, const std::string& report)
      : Failure(report), kind(own_kind), message(std::move(cause)) {}

  Kind kind = Kind::Run;
  std::string message;  ///< The cause alone.
  std::string help;     ///< The likely fix, if one is known.
  std::string file;     ///< Empty if it has no place in a script.
  int line = 0;
  int column = 0;
  std::shared_ptr<const detail::ErrorOrigin>
      origin;  ///< So that it can pass back through a callback whole.
};

/// A value, or the Error that prevented it. Taking the value of a failed one throws that Error,
/// which inside a callback passes it on to the script.
template <typename T = std::monostate>
class Result {
public:
  Result(T value = {}) : content_(std::in_place_index<0>, std::move(value)) {}
  Result(Error error) : content_(std::in_place_index<1>, std::move(error)) {}

  /// Whether it succeeded.
  explicit operator bool() const { return content_.index() == 0; }
  /// Only if it did not.
  [[nodiscard]] const Error& error() const { return std::get<1>(content_); }

  const T& value() const& {
    if (!*this) throw error();
    return std::get<0>(content_);
  }
  T value() && {
    if (!*this) throw error();
    return std::get<0>(std::move(content_));
  }
  [[nodiscard]] T value_or(T otherwise) const { return *this ? value() : std::move(otherwise); }
  const T& operator*() const& { return value(); }
  T operator*() && { return std::move(*this).value(); }
  const T* operator->() const { return &value(); }

private:
  std::variant<T, Error> content_;
};

}  // namespace appl
