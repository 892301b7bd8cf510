#pragma once

#include <any>
#include <appl/engine.hpp>
#include <cstring>
#include <map>
#include <stdexcept>
#include <variant>

/// Values as bytes. One list of fields, in an `each_field`, serves both directions.
namespace appl::cli {

// clang-format off
void each_field(auto& take, Script& it) { take(it.name, it.text, it.identity, it.first_line); }
void each_field(auto& take, InputEvent& it) { take(it.tick, it.device, it.name, it.value, it.place.x, it.place.y); }
void each_field(auto& take, CanvasSize& it) { take(it.width, it.height); }
void each_field(auto& take, Options& it) { take(it.size, it.rate, it.seed, it.parameters, it.input, it.live_input); }
// clang-format on

template <typename T>
concept Plain = std::is_arithmetic_v<T> || std::is_enum_v<T>;

class Packer {
public:
  void operator()(const auto&... values) { (add(values), ...); }

  std::string bytes;

private:
  template <typename T>
  void add(const T& value) {
    if constexpr (Plain<T>) {
      bytes.append(reinterpret_cast<const char*>(&value), sizeof(value));
    } else if constexpr (std::is_same_v<T, std::string>) {
      add(std::uint64_t{value.size()});
      bytes += value;
    } else if constexpr (std::ranges::range<T>) {
      add(std::uint64_t{value.size()});
      for (const auto& each : value) add(each);
    } else if constexpr (requires { value.second; }) {
      (*this)(value.first, value.second);
    } else if constexpr (requires { value.use_count(); }) {
      const auto [known, is_new] = numbers_.try_emplace(value.get(), numbers_.size());
      add(known->second);
      if (is_new) add(*value);
    } else if constexpr (requires { value.has_value(); }) {
      add(value.has_value());
      if (value) add(*value);
    } else if constexpr (requires { value.index(); }) {
      add(std::uint64_t{value.index()});
      std::visit([this](const auto& chosen) { this->add(chosen); }, value);
    } else {
      each_field(*this, const_cast<T&>(value));  // It is only read.
    }
  }

  std::map<const void*, std::uint32_t> numbers_{{nullptr, 0}};  ///< What is shared is packed once.
};

/// Throws std::out_of_range if the bytes end too soon.
class Unpacker {
public:
  explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

  void operator()(auto&... values) { (fill(values), ...); }

  template <typename T>
  T next() {
    T value{};
    fill(value);
    return value;
  }

  [[nodiscard]] std::size_t bytes_left() const { return rest_.size(); }

private:
  std::string_view take(std::uint64_t count) {
    if (count > rest_.size()) throw std::out_of_range("the bytes end too soon");
    const std::string_view taken = rest_.substr(0, count);
    rest_ = rest_.substr(count);
    return taken;
  }

  void fill(bool& truth) { truth = next<std::uint8_t>() != 0; }
  void fill(std::string& text) { text = take(next<std::uint64_t>()); }

  template <typename T>
  void fill(std::vector<T>& items) {
    // A drawing's parts hold parts, though never so deep as this.
    constexpr int deepest = 1000;
    if (++depth_ > deepest) throw std::out_of_range("the bytes nest too deeply");
    for (auto count = next<std::uint64_t>(); count > 0; --count) items.push_back(next<T>());
    --depth_;
  }

  template <typename Key, typename T>
  void fill(std::map<Key, T>& items) {
    for (auto count = next<std::uint64_t>(); count > 0; --count) fill(items[next<Key>()]);
  }

  template <typename T>
  void fill(std::optional<T>& maybe) {
    if (next<bool>()) maybe = next<T>();
  }

  template <typename First, typename Second>
  void fill(std::pair<First, Second>& both) {
    (*this)(both.first, both.second);
  }

  template <typename T>
  void fill(std::shared_ptr<const T>& pointer) {
    const auto number = next<std::uint32_t>();
    if (number == 0) return;
    if (number > shared_.size()) {
      const std::size_t own = shared_.size();
      shared_.emplace_back();
      std::any made = std::make_shared<const T>(next<T>());
      shared_[own] = std::move(made);
    }
    const auto* known = std::any_cast<std::shared_ptr<const T>>(&shared_.at(number - 1));
    if (!known) throw std::out_of_range("the bytes name the wrong thing");
    pointer = *known;
  }

  template <typename... Kinds>
  void fill(std::variant<Kinds...>& choice) {
    auto index = next<std::uint64_t>();
    ((index-- == 0 ? void(choice = next<Kinds>()) : void()), ...);
  }

  template <typename T>
  void fill(T& value) {
    if constexpr (Plain<T>) {
      std::memcpy(&value, take(sizeof(value)).data(), sizeof(value));
    } else {
      each_field(*this, value);
    }
  }

  std::string_view rest_;
  std::vector<std::any> shared_;
  int depth_ = 0;
};

}  // namespace appl::cli
