#pragma once

#include <cstring>
#include <map>
#include <stdexcept>

#include "conversation/session.hpp"

/// A session's parts as bytes, for this machine alone. One list of fields serves both directions.
namespace appl::cli {

// clang-format off
void each_field(auto& take, Script& it) { take(it.name, it.text, it.identity, it.first_line); }
void each_field(auto& take, InputEvent& it) { take(it.tick, it.device, it.name, it.value, it.place.x, it.place.y); }
void each_field(auto& take, CanvasSize& it) { take(it.width, it.height); }
void each_field(auto& take, Options& it) { take(it.size, it.rate, it.seed, it.parameters, it.input, it.live_input); }
void each_field(auto& take, Journal::Feed& it) { take(it.event, it.now); }
void each_field(auto& take, Journal::Act& it) { take(it.step, it.what); }
void each_field(auto& take, Journal::Read& it) { take(it.content, it.failure); }
void each_field(auto& take, Journal::Mark& it) { take(it.steps, it.polls, it.acts, it.reads); }
void each_field(auto& take, Console::Entry& it) { take(it.is_expression, it.definitions, it.word); }
void each_field(auto& take, Console::Answer& it) { take(it.begin, it.end, it.text); }
void each_field(auto& take, Turn& it) { take(it.mark, it.said); }
void each_field(auto& take, Said& it) {
  take(it.text, it.entry, it.resumes, it.tick, it.first_act, it.first_read, it.had_strands,
       it.frames, it.ending, it.asked_devices, it.answers);
}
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
      add(value.size());
      bytes += value;
    } else if constexpr (std::ranges::range<T>) {
      add(value.size());
      for (const auto& each : value) add(each);
    } else if constexpr (requires { value.second; }) {
      (*this)(value.first, value.second);
    } else if constexpr (requires { value.has_value(); }) {
      add(value.has_value());
      if (value) add(*value);
    } else if constexpr (requires { value.index(); }) {
      add(value.index());
      std::visit([this](const auto& chosen) { this->add(chosen); }, value);
    } else {
      each_field(*this, const_cast<T&>(value));  // It is only read.
    }
  }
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
  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_ = rest_.substr(count);
    return taken;
  }

  void fill(std::string& text) { text = take(next<std::size_t>()); }

  template <typename T>
  void fill(std::vector<T>& items) {
    for (auto count = next<std::size_t>(); count > 0; --count) items.push_back(next<T>());
  }

  template <typename Key, typename T>
  void fill(std::map<Key, T>& items) {
    for (auto count = next<std::size_t>(); count > 0; --count) fill(items[next<Key>()]);
  }

  template <typename T>
  void fill(std::optional<T>& maybe) {
    if (next<bool>()) maybe = next<T>();
  }

  template <typename... Kinds>
  void fill(std::variant<Kinds...>& choice) {
    auto index = next<std::size_t>();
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
};

}  // namespace appl::cli
