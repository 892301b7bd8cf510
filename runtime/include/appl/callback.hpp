#pragma once

#include <appl/process.hpp>
#include <span>
#include <tuple>

namespace appl {

/// A host's word, with its types erased. Engine::command and its kin make these from lambdas.
struct Callback {
  /// The process is null unless the word is one.
  std::function<Value(Process*, std::span<const Value>)> call{};
  /// For each argument, whether it takes a whole `x,y`. Without this, each parameter is an
  /// argument.
  std::optional<std::vector<bool>> takes_pair{};
};

namespace detail {

template <typename T>
constexpr bool is_point = std::is_same_v<T, Point> || std::is_same_v<T, std::optional<Point>>;

template <typename T>
auto argument_as(const Value& value) {
  if constexpr (std::is_same_v<T, std::string_view>) {
    return std::string_view(value.text());
  } else {
    return value.as<T>();
  }
}

template <typename... Types, typename Function, std::size_t... indices>
Callback untyped(Function function, std::index_sequence<indices...> /*of_types*/) {
  const auto call = [function = std::move(function)](
                        Process* process, [[maybe_unused]] std::span<const Value> values) -> Value {
    std::tuple<Process*, Types...> arguments{process, argument_as<Types>(values[indices])...};
    if constexpr (std::is_void_v<decltype(std::apply(function, arguments))>) {
      std::apply(function, arguments);
      return {};
    } else {
      return std::apply(function, arguments);
    }
  };
  return {call, std::vector<bool>{is_point<Types>...}};
}

template <typename Returned, typename... Types>
Callback callback(std::function<Returned(Types...)> function) {
  return untyped<std::decay_t<Types>...>(
      [function = std::move(function)](Process*, auto&... arguments) {
        return function(arguments...);
      },
      std::index_sequence_for<Types...>());
}

template <typename... Types>
Callback process_callback(std::function<void(Process&, Types...)> function) {
  return untyped<std::decay_t<Types>...>(
      [function = std::move(function)](Process* process, auto&... arguments) {
        function(*process, arguments...);
      },
      std::index_sequence_for<Types...>());
}

}  // namespace detail
}  // namespace appl
