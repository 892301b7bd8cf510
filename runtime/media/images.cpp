// PNG and JPEG.
#include <fmt/format.h>
#include <png.h>
#include <turbojpeg.h>

#include <appl/standard_host.hpp>
#include <array>
#include <bit>

#include "runtime/media/owned.hpp"

namespace appl {
namespace {

/// Above any camera's, and half a gibibyte.
constexpr std::int64_t most_pixels = 128'000'000;
constexpr int longest_side = 32'000;  ///< Cairo counts in 16 bits.

Bitmap blank(std::int64_t width, std::int64_t height) {
  if (std::min(width, height) < 1 || std::max(width, height) > longest_side ||
      width * height > most_pixels)
    throw Failure(
        fmt::format("it is {} by {}, but an image may have at most {} pixels, and {} on a side",
                    width, height, most_pixels, longest_side));
  return {{static_cast<int>(width), static_cast<int>(height)},
          std::vector<std::uint32_t>(width * height)};
}

Bitmap decode_png(const std::string& file) {
  png_image png{.version = PNG_IMAGE_VERSION};
  const Owned<png_image, png_image_free> reading(&png);
  const auto check = [&](int succeeded) {
    if (succeeded == 0) throw Failure(fmt::format("it is a damaged PNG: {}", png.message));
  };
  check(png_image_begin_read_from_memory(&png, file.data(), file.size()));
  Bitmap image = blank(png.width, png.height);
  png.format = PNG_FORMAT_BGRA;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  check(png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr));
  for (std::uint32_t& pixel : image.pixels) {
    const std::uint32_t alpha = pixel >> 24;
    const auto channel = [&](int shift) {
      return ((pixel >> shift & 0xFFU) * alpha + 127) / 255 << shift;
    };
    pixel = alpha << 24 | channel(16) | channel(8) | channel(0);
  }
  return image;
}

/// Exif's, from 1 to 8. Cameras store pictures as the sensor lay, and note how they were held.
int orientation_of(std::string_view jpeg) {
  constexpr std::string_view mark("Exif\0\0", 6);
  constexpr unsigned orientation_tag = 0x112;
  const std::size_t start = jpeg.substr(0, 0x10000).find(mark);
  if (start == std::string_view::npos) return 1;
  const std::string_view tiff = jpeg.substr(start + mark.size());
  const auto number = [&](std::size_t at, std::size_t bytes) {
    std::size_t value = 0;
    for (std::size_t k = 0; k < bytes && at + bytes <= tiff.size(); ++k)
      value =
          value << 8 | static_cast<std::uint8_t>(tiff[at + (tiff[0] == 'M' ? k : bytes - 1 - k)]);
    return value;
  };
  const std::size_t directory = number(4, 4);
  for (std::size_t entry = 0; entry < number(directory, 2); ++entry) {
    const std::size_t at = directory + 2 + 12 * entry;
    if (number(at, 2) == orientation_tag) return static_cast<int>(number(at + 8, 2));
  }
  return 1;
}

Bitmap upright(Bitmap image, int orientation) {
  if (orientation < 2 || orientation > 8) return image;
  const auto [width, height] = image.size;
  const bool sideways = orientation >= 5;
  const bool mirrored = orientation % 4 >= 2;
  const bool inverted = (orientation % 4 == 0 || orientation % 4 == 3);
  Bitmap result = sideways ? blank(height, width) : blank(width, height);
  for (std::int64_t y = 0; y < height; ++y) {
    for (std::int64_t x = 0; x < width; ++x) {
      const std::int64_t across = sideways ? y : x;
      const std::int64_t down = sideways ? x : y;
      result.pixels[(inverted ? result.size.height - 1 - down : down) * result.size.width +
                    (mirrored ? result.size.width - 1 - across : across)] =
          image.pixels[y * width + x];
    }
  }
  result.turned = true;
  return result;
}

Bitmap decode_jpeg(const std::string& file) {
  const Owned<void, tjDestroy> decoder(tjInitDecompress());
  const auto check = [&](int status) {
    if (status != 0)
      throw Failure(fmt::format("this JPEG cannot be decoded: {}", tjGetErrorStr2(decoder.get())));
  };
  const auto* bytes = reinterpret_cast<const unsigned char*>(file.data());
  int width = 0, height = 0, sampling = 0, space = 0;
  check(tjDecompressHeader3(decoder.get(), bytes, file.size(), &width, &height, &sampling, &space));
  if (space == TJCS_CMYK || space == TJCS_YCCK) throw Failure("it is in CMYK; save it in RGB");
  Bitmap image = blank(width, height);
  check(tjDecompress2(decoder.get(), bytes, file.size(),
                      reinterpret_cast<unsigned char*>(image.pixels.data()), width, 0, height,
                      TJPF_BGRA, TJFLAG_LIMITSCANS));
  return upright(std::move(image), orientation_of(file));
}

std::shared_ptr<const Bitmap> halved(const Bitmap& image) {
  using Channels = std::array<std::uint8_t, 4>;
  const auto [width, height] = image.size;
  if (width == 1 && height == 1) return nullptr;
  Bitmap half = blank((width + 1) / 2, (height + 1) / 2);
  auto pixel = half.pixels.begin();
  for (std::int64_t y = 0; y < height; y += 2) {
    for (std::int64_t x = 0; x < width; x += 2) {
      std::array<int, 4> sums{2, 2, 2, 2};
      for (const std::int64_t row : {y, std::min<std::int64_t>(y + 1, height - 1)}) {
        for (const std::int64_t column : {x, std::min<std::int64_t>(x + 1, width - 1)})
          std::ranges::transform(sums, std::bit_cast<Channels>(image.pixels[row * width + column]),
                                 sums.begin(), std::plus());
      }
      *pixel++ = static_cast<std::uint32_t>(sums[3] / 4) << 24 | sums[2] / 4 << 16 |
                 sums[1] / 4 << 8 | sums[0] / 4;
    }
  }
  half.half = halved(half);
  return std::make_shared<const Bitmap>(std::move(half));
}

}  // namespace

std::shared_ptr<const Bitmap> StandardHost::decode_image(const std::string& file_content) {
  const bool png = file_content.starts_with("\x89PNG");
  if (!png && !file_content.starts_with("\xFF\xD8\xFF"))
    throw Failure(file_content.find("<svg") < 1000 ? "it is SVG, which NEWSVG reads"
                                                   : "it is neither PNG nor JPEG");
  Bitmap image = png ? decode_png(file_content) : decode_jpeg(file_content);
  image.half = halved(image);
  image.file = file_content;
  image.digest = std::hash<std::string>()(file_content);
  return std::make_shared<const Bitmap>(std::move(image));
}

}  // namespace appl
