#pragma once

#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace appl::test {

/// Decisions that are read from bytes, so that a fuzzer can steer a generator. Once the bytes are
/// used up every choice is the first, which should be the one that ends soonest.
class Choices {
public:
  explicit Choices(std::string_view bytes) : bytes_(bytes) {}

  [[nodiscard]] bool are_used_up() const { return bytes_.empty(); }

  int below(std::size_t count) {
    std::size_t number = 0;
    for (std::size_t reach = 1; reach < count && !bytes_.empty(); reach *= 256) {
      number = number * 256 + static_cast<unsigned char>(bytes_[0]);
      bytes_.remove_prefix(1);
    }
    return static_cast<int>(number % count);
  }
  const std::string& one_of(const std::vector<std::string>& options) {
    return options[below(options.size())];
  }

private:
  std::string_view bytes_;
};

inline std::string random_bytes(unsigned seed, std::size_t count) {
  std::mt19937 random(seed);
  std::string bytes(count, 0);
  for (char& byte : bytes) byte = static_cast<char>(random());
  return bytes;
}

}  // namespace appl::test
