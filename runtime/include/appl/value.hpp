#pragma once

#include <appl/frame.hpp>
#include <appl/result.hpp>
#include <cmath>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace appl {

class Value;

namespace detail {
struct Anchor;
}

/// Something that stays inside an engine: a picture, a strand, a function or a gradient. The engine
/// keeps it for as long as a handle to it lives. A handle may outlive its engine, and is used on
/// that engine's thread.
class Handle {
public:
  Handle() = default;
  explicit Handle(std::shared_ptr<detail::Anchor> anchor) : anchor_(std::move(anchor)) {}
  bool operator==(const Handle& other) const;
  [[nodiscard]] detail::Anchor* anchor() const { return anchor_.get(); }

private:
  std::shared_ptr<detail::Anchor> anchor_;
};

class Picture : public Handle {
public:
  using Handle::Handle;

  /// Any attribute, the script's own too.
  template <typename T = Value>
  [[nodiscard]] Result<T> get(const std::string& attribute) const;
  Result<> set(const std::string& attribute, const Value& value) const;
  /// What its nodes give as `picture()` in a Frame.
  [[nodiscard]] std::uint64_t number() const;

private:
  [[nodiscard]] Result<Value> read(const std::string& attribute) const;
};

/// A strand, or an EVERYFRAME.
class Job : public Handle {
public:
  using Handle::Handle;

  [[nodiscard]] bool is_done() const;
  /// As DEACTIVATE.
  void stop() const;
};

/// A script's value, on the host's side. Scalars and scalar aggregates are copied; the rest are
/// handles.
class Value {
public:
  enum class Kind : std::uint8_t { None, Truth, Number, Text, Colour, List, Picture, Job, Other };

  struct List {
    std::vector<Value> items;
    std::vector<std::optional<std::string>> keys;  ///< Empty, or one for each item.
    bool operator==(const List&) const;
  };

  Value() = default;
  template <typename T>
  requires std::is_arithmetic_v<T> Value(T number)
      : content_(static_cast<std::conditional_t<std::is_same_v<T, bool>, bool, double>>(number)) {}
  Value(std::string text) : content_(std::move(text)) {}
  Value(std::string_view text) : content_(std::string(text)) {}
  Value(const char* text) : content_(std::string(text)) {}
  Value(Colour colour) : content_(colour) {}
  Value(Point point) : content_(List{{point.x, point.y}, {}}) {}
  Value(List list) : content_(std::move(list)) {}
  Value(Picture picture) : content_(std::move(picture)) {}
  Value(Job job) : content_(std::move(job)) {}
  Value(Handle handle) : content_(std::move(handle)) {}
  template <typename T>
  Value(const std::optional<T>& maybe) : Value(maybe ? Value(*maybe) : Value()) {}
  template <typename T>
  Value(const std::vector<T>& items) : content_(List{{items.begin(), items.end()}, {}}) {}
  template <typename T>
  Value(const std::map<std::string, T>& items) {
    List list;
    for (const auto& [key, item] : items) {
      list.keys.emplace_back(key);
      list.items.push_back(item);
    }
    content_ = std::move(list);
  }

  bool operator==(const Value&) const = default;
  [[nodiscard]] Kind kind() const { return static_cast<Kind>(content_.index()); }

  /// As any type that a Value can be made from, or throws Error. A whole-number type takes only
  /// whole numbers in its range, an optional takes NONE, and a Colour takes CSS text too.
  template <typename T>
  [[nodiscard]] T as() const {
    return convert(static_cast<T*>(nullptr));
  }

  /// The text of a Text, which lasts as long as this does. Throws Error.
  [[nodiscard]] const std::string& text() const { return expect<std::string>("text"); }
  /// Likewise, the elements of a List.
  [[nodiscard]] const List& list() const { return expect<List>("an aggregate"); }

private:
  [[noreturn]] void refuse(std::string_view wanted) const;
  template <typename T>
  const T& expect(std::string_view wanted) const {
    if (!std::holds_alternative<T>(content_)) refuse(wanted);
    return std::get<T>(content_);
  }
  /// A picture gives its members.
  [[nodiscard]] List elements() const;

  Value convert(Value* /*as*/) const { return *this; }
  std::monostate convert(std::monostate* /*as*/) const { return {}; }
  bool convert(bool* /*as*/) const { return expect<bool>("a truth"); }
  std::string convert(std::string* /*as*/) const { return text(); }
  Colour convert(Colour* /*as*/) const;
  Point convert(Point* /*as*/) const;
  List convert(List* /*as*/) const { return elements(); }
  Picture convert(Picture* /*as*/) const { return expect<Picture>("a picture"); }
  Job convert(Job* /*as*/) const { return expect<Job>("a strand"); }
  Handle convert(Handle* /*as*/) const;
  template <typename T>
  requires std::is_arithmetic_v<T> T convert(T* /*as*/)
  const {
    const double number = expect<double>("a number");
    if constexpr (std::is_integral_v<T>) {
      const double beyond = std::ldexp(1.0, std::numeric_limits<T>::digits);
      if (!(number == std::floor(number) && number < beyond &&
            number >= (std::is_signed_v<T> ? -beyond : 0)))
        refuse("a whole number in range");
    }
    return static_cast<T>(number);
  }
  template <typename T>
  std::optional<T> convert(std::optional<T>* /*as*/) const {
    return kind() == Kind::None ? std::nullopt : std::optional<T>(as<T>());
  }
  template <typename T>
  std::vector<T> convert(std::vector<T>* /*as*/) const {
    std::vector<T> items;
    for (const Value& item : elements().items) items.push_back(item.as<T>());
    return items;
  }
  template <typename T>
  std::map<std::string, T> convert(std::map<std::string, T>* /*as*/) const {
    const List all = elements();
    std::map<std::string, T> items;
    for (std::size_t at = 0; at < all.items.size(); ++at) {
      if (at >= all.keys.size() || !all.keys[at]) refuse("an aggregate with keys");
      items.emplace(*all.keys[at], all.items[at].as<T>());
    }
    return items;
  }

  std::variant<std::monostate, bool, double, std::string, Colour, List, Picture, Job, Handle>
      content_;
};

namespace detail {

template <typename T>
Result<T> result_as(const Result<Value>& result) {
  if (!result) return result.error();
  try {
    return result->as<T>();
  } catch (const Error& error) {
    return error;
  }
}

}  // namespace detail

template <typename T>
Result<T> Picture::get(const std::string& attribute) const {
  return detail::result_as<T>(read(attribute));
}

}  // namespace appl
