#include "runtime/frame/deep.hpp"

#include <appl/digest.hpp>

#include "runtime/frame/stopping.hpp"
#include "runtime/frame/texels.hpp"

namespace appl {
namespace {

/// A box of 2 `reach` + 1 samples, and a share of one more at each end, which lets it have any
/// variance (Gwosdek and others, "Theoretical foundations of Gaussian convolution by extended box
/// filtering", 2011).
struct ExtendedBox {
  explicit ExtendedBox(double variance)
      : reach(static_cast<std::ptrdiff_t>(std::sqrt(3 * variance + 0.25) - 0.5)) {
    const auto r = static_cast<double>(reach);
    const double share =
        (2 * r + 1) * (variance - r * (r + 1) / 3) / (2 * ((r + 1) * (r + 1) - variance));
    inner = static_cast<float>(1 / (2 * r + 1 + 2 * share));
    outer = static_cast<float>(share) * inner;
  }

  std::ptrdiff_t reach;
  float inner, outer;
};

/// Along `count` runs of `width` channels, which are mirrored beyond the ends.
void blur_along(const std::uint16_t* from, std::uint16_t* to, std::ptrdiff_t count,
                std::ptrdiff_t width, const ExtendedBox& box, std::vector<std::int32_t>& sums) {
  const auto run = [&](std::ptrdiff_t at) {
    at = at < 0 ? -1 - at : at >= count ? 2 * count - 1 - at : at;
    return from + width * std::clamp<std::ptrdiff_t>(at, 0, count - 1);
  };
  sums.assign(width, 0);
  std::int32_t* __restrict sum = sums.data();
  for (std::ptrdiff_t at = -box.reach; at <= box.reach; ++at) {
    for (std::ptrdiff_t channel = 0; channel < width; ++channel) sum[channel] += run(at)[channel];
  }
  for (std::ptrdiff_t at = 0; at < count; ++at, to += width) {
    const std::uint16_t* before = run(at - box.reach - 1);
    const std::uint16_t* first = run(at - box.reach);
    const std::uint16_t* after = run(at + box.reach + 1);
    std::uint16_t* __restrict result = to;
    for (std::ptrdiff_t channel = 0; channel < width; ++channel) {
      const float mean = box.inner * static_cast<float>(sum[channel]) +
                         box.outer * static_cast<float>(before[channel] + after[channel]);
      result[channel] = static_cast<std::uint16_t>(static_cast<std::int32_t>(mean + 0.49F));
      sum[channel] += after[channel] - first[channel];
    }
  }
}

void transpose(const std::vector<std::uint16_t>& from, std::vector<std::uint16_t>& to,
               CanvasSize size) {
  constexpr int tile = 16;
  for (int top = 0; top < size.height; top += tile) {
    for (std::size_t x = 0; x < static_cast<std::size_t>(size.width); ++x) {
      for (std::size_t y = top; y < static_cast<std::size_t>(std::min(top + tile, size.height));
           ++y)
        std::copy_n(&from[4 * (y * size.width + x)], 4, &to[4 * (x * size.height + y)]);
    }
  }
}

}  // namespace

std::uint64_t digest_of_pixels(const Bitmap& image) {
  const auto bytes = image.deep.empty() ? std::as_bytes(std::span(image.pixels))
                                        : std::as_bytes(std::span(image.deep));
  return detail::digest_of({reinterpret_cast<const char*>(bytes.data()), bytes.size()},
                           image.size.width);
}

Bitmap clear_deep(CanvasSize size) {
  return {.size = size,
          .deep = std::vector<std::uint16_t>(std::size_t{4} * size.width * size.height)};
}

Bitmap shallow(const Bitmap& deep) {
  Bitmap image{deep.size, std::vector<std::uint32_t>(deep.deep.size() / 4)};
  narrow_channels(deep.deep.data(), reinterpret_cast<std::uint8_t*>(image.pixels.data()),
                  deep.deep.size());
  image.digest = digest_of_pixels(image);
  return image;
}

Bitmap resampled(const Bitmap& deep, CanvasSize size, bool sharp) {
  Bitmap result = clear_deep(size);
  const Point step{1.0 * deep.size.width / size.width, 1.0 * deep.size.height / size.height};
  std::uint16_t* channel = result.deep.data();
  for (int y = 0; y < size.height; ++y) {
    allow_stop();
    for (int x = 0; x < size.width; ++x) {
      const auto [red, green, blue, alpha] =
          colour_in(deep, {(x + 0.5) * step.x, (y + 0.5) * step.y}, sharp);
      for (const float share : {blue, green, red, 1.0F})
        *channel++ = static_cast<std::uint16_t>(std::lrint(share * alpha * 65535));
    }
  }
  return result;
}

void fade(Bitmap& deep, double kept) {
  if (kept >= 1) return;
  const auto factor = static_cast<std::uint16_t>(std::clamp(kept * 65536 + 0.5, 0.0, 65535.0));
  for (std::uint16_t& channel : deep.deep) channel = std::uint32_t{channel} * factor >> 16;
}

void blur(Bitmap& deep, Point deviation) {
  std::vector<std::uint16_t> other(deep.deep.size());
  std::vector<std::int32_t> sums;
  CanvasSize size = deep.size;
  // Each axis in turn is made the rows, since whole rows are quick to add.
  for (const double wanted : {deviation.y, deviation.x}) {
    const double own = std::min(wanted, 0.9 * size.height);
    const int passes = own < 0.7 ? 1 : 3;
    for (int pass = 0; pass < passes; ++pass) {
      allow_stop();
      blur_along(deep.deep.data(), other.data(), size.height, std::ptrdiff_t{4} * size.width,
                 ExtendedBox(own * own / passes), sums);
      deep.deep.swap(other);
    }
    transpose(deep.deep, other, size);
    deep.deep.swap(other);
    size = {size.height, size.width};
  }
}

}  // namespace appl
