#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

namespace appl::output {

/// At most `size` colours to stand for those of some pixels: the same ones, if they are that few.
struct Palette {
  Palette(std::span<const std::uint32_t> pixels, std::size_t size);

  std::vector<std::uint32_t> colours;
  std::unordered_map<std::uint32_t, std::uint8_t> index_of;
};

}  // namespace appl::output
