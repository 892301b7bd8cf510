#include "runtime/export/pixel_formats.hpp"

#include <array>

namespace appl::output {
namespace {

/// BT.709's weights for red, green and blue, scaled to video's limited range, in 16-bit fixed
/// point.
struct Weights {
  int red, green, blue;
  constexpr Weights(double r, double g, double b, double range)
      : red(fixed(r * range)), green(fixed(g * range)), blue(fixed(b * range)) {}
  static constexpr int fixed(double weight) {
    return static_cast<int>(weight / 255 * 65536 + (weight < 0 ? -0.5 : 0.5));
  }
};
constexpr double kr = 0.2126;
constexpr double kb = 0.0722;
constexpr double kg = 1 - kr - kb;
constexpr Weights luma{kr, kg, kb, 219};
constexpr Weights blueness{-kr, -kg, 1 - kb, 112 / (1 - kb)};
constexpr Weights redness{1 - kr, -kg, -kb, 112 / (1 - kr)};

int channel(std::uint32_t pixel, int shift) { return static_cast<int>(pixel >> shift & 255U); }

// The loader picks the version of these that suits the processor.
#ifdef __x86_64__
#define VECTORISED [[gnu::target_clones("avx2", "default")]]
#else
#define VECTORISED
#endif

VECTORISED void convert_luma(const std::uint32_t* __restrict pixels, std::uint8_t* __restrict out,
                             int count) {
  for (int x = 0; x < count; ++x) {
    const int sum = luma.red * channel(pixels[x], 16) + luma.green * channel(pixels[x], 8) +
                    luma.blue * channel(pixels[x], 0);
    out[x] = static_cast<std::uint8_t>(16 + ((sum + (1 << 15)) >> 16));
  }
}

VECTORISED void convert_chroma(const std::uint32_t* __restrict top,
                               const std::uint32_t* __restrict bottom, std::uint8_t* __restrict u,
                               std::uint8_t* __restrict v, std::ptrdiff_t count) {
  for (std::ptrdiff_t x = 0; x < count; ++x) {
    const auto total = [&](int shift) {
      return channel(top[2 * x], shift) + channel(top[2 * x + 1], shift) +
             channel(bottom[2 * x], shift) + channel(bottom[2 * x + 1], shift);
    };
    const auto weigh = [red = total(16), green = total(8),
                        blue = total(0)](const Weights& weights) {
      return static_cast<std::uint8_t>(
          128 +
          ((weights.red * red + weights.green * green + weights.blue * blue + (1 << 17)) >> 18));
    };
    u[x] = weigh(blueness);
    v[x] = weigh(redness);
  }
}

}  // namespace

void to_yuv(const Image& image, Bytes& bytes) {
  const int width = padded(image.size).width;
  const int height = padded(image.size).height;
  const std::size_t area = static_cast<std::size_t>(width) * height;
  bytes.resize(area * 3 / 2);
  std::array<std::vector<std::uint32_t>, 2> widened;
  const auto row = [&](int y) {
    const std::uint32_t* pixels =
        &image.pixels[static_cast<std::size_t>(std::min(y, image.size.height - 1)) *
                      image.size.width];
    if (width == image.size.width) return pixels;
    widened[y % 2].assign(pixels, pixels + image.size.width);
    widened[y % 2].push_back(pixels[image.size.width - 1]);
    return static_cast<const std::uint32_t*>(widened[y % 2].data());
  };
  for (int y = 0; y < height; y += 2) {
    const std::size_t at = static_cast<std::size_t>(y) * width;
    const std::array rows{row(y), row(y + 1)};
    convert_luma(rows[0], &bytes[at], width);
    convert_luma(rows[1], &bytes[at + width], width);
    convert_chroma(rows[0], rows[1], &bytes[area + at / 4], &bytes[area * 5 / 4 + at / 4],
                   width / 2);
  }
}

void to_rgba(const Image& image, Bytes& bytes) {
  bytes.resize(4 * image.pixels.size());
  std::uint8_t* out = bytes.data();
  for (const std::uint32_t stored : image.pixels) {
    const std::uint32_t pixel = unpremultiplied(stored);
    for (const int shift : {16, 8, 0, 24}) *out++ = static_cast<std::uint8_t>(pixel >> shift);
  }
}

}  // namespace appl::output
