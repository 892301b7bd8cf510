#pragma once

#include <cstdint>
#include <vector>

namespace appl::output {

using Numbers = std::vector<double>;

struct Key {
  std::int64_t frame = 0;
  Numbers value{};
  /// On the way to the next key: it holds, or else eases by a cubic with these heights at its
  /// thirds.
  bool holds = false;
  double first_handle = 1.0 / 3;
  double second_handle = 2.0 / 3;
};

/// Few keys that stay within the tolerance at every frame. Each sample's value lasts until the next
/// sample. A value that never changes has one key.
std::vector<Key> reduce(std::vector<Key> samples, double tolerance);

}  // namespace appl::output
