#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

namespace appl::output {

/// At most `size` colours to stand for those of some pixels: the same ones, if they are that few.
struct Palette {
  Palette(std::span<const std::uint32_t> pixels, std::size_t size);

  /// A colour between two of the palette's is shown as a fixed pattern of both. That hides the
  /// bands in a gradient, and unlike spreading the error it does not crawl from frame to frame.
  [[nodiscard]] std::uint8_t index_at(std::uint32_t pixel, int x, int y) const;

  std::vector<std::uint32_t> colours;

private:
  struct Mixture {
    std::uint8_t first;
    std::uint8_t second = 0;
    std::uint8_t sixteenths = 0;  ///< Of the second.
  };

  [[nodiscard]] Mixture mixture_for(std::uint32_t colour, std::uint8_t first) const;

  std::unordered_map<std::uint32_t, Mixture> mixtures_;
};

}  // namespace appl::output
