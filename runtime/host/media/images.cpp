// PNG and JPEG.
#include "runtime/host/media/images.hpp"

#include <fmt/format.h>
#include <libdeflate.h>
#include <png.h>
#include <turbojpeg.h>

#include <algorithm>
#include <appl/digest.hpp>
#include <appl/result.hpp>
#include <array>
#include <bit>

#include "runtime/frame/halving.hpp"
#include "runtime/frame/stoppable.hpp"
#include "runtime/host/media/animations.hpp"
#include "runtime/host/media/colour_profile.hpp"
#include "runtime/host/media/image_file.hpp"
#include "runtime/host/media/owned.hpp"

namespace appl {
namespace {

/// libpng's simple reader does not give the profile.
std::string profile_of_png(std::string_view file) {
  constexpr std::size_t largest = 16 << 20;
  const std::size_t chunk = file.substr(0, file.find("IDAT")).find("iCCP");
  const std::size_t name_end = file.find('\0', chunk);
  if (name_end >= file.size() - 2) return "";
  const std::string_view packed = file.substr(name_end + 2);
  const Owned<libdeflate_decompressor, libdeflate_free_decompressor> unpacker(
      libdeflate_alloc_decompressor());
  for (std::string profile(1 << 16, 0); unpacker && profile.size() <= largest;
       profile.resize(16 * profile.size())) {
    std::size_t size = 0;
    if (libdeflate_zlib_decompress(unpacker.get(), packed.data(), packed.size(), profile.data(),
                                   profile.size(), &size) == LIBDEFLATE_SUCCESS)
      return profile.substr(0, size);
  }
  return "";
}

std::size_t place_of_gamma(std::string_view png) {
  return png.substr(0, png.find("IDAT")).find("gAMA");
}

/// They are not premultiplied.
Bitmap pixels_of_png(std::string file, bool heeds_gamma) {
  // libpng skips what it does not know.
  if (const std::size_t gamma = place_of_gamma(file); !heeds_gamma && gamma != std::string::npos)
    file[gamma + 1] = 'a';
  png_image png{.version = PNG_IMAGE_VERSION};
  const Owned<png_image, png_image_free> reading(&png);
  const auto check = [&](int succeeded) {
    if (succeeded == 0) throw Failure(fmt::format("it is a damaged PNG: {}", png.message));
  };
  check(png_image_begin_read_from_memory(&png, file.data(), file.size()));
  Bitmap image = blank_image(png.width, png.height);
  png.format = PNG_FORMAT_BGRA;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  check(png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr));
  return image;
}

Bitmap decode_png(const std::string& file) {
  const std::string profile = profile_of_png(file);
  // A profile has the whole truth, so libpng must not apply a gamma too.
  Bitmap image = pixels_of_png(file, profile.empty());
  image.corrected = convert_to_srgb(image.pixels, profile);
  premultiply(image.pixels);
  return image;
}

Bitmap upright(Bitmap image, int orientation) {
  if (orientation == 1) return image;
  const auto [width, height] = image.size;
  const bool sideways = orientation >= 5;
  const bool mirrored = orientation % 4 >= 2;
  const bool inverted = (orientation % 4 == 0 || orientation % 4 == 3);
  Bitmap result = sideways ? blank_image(height, width) : blank_image(width, height);
  for (std::int64_t y = 0; y < height; ++y) {
    for (std::int64_t x = 0; x < width; ++x) {
      const std::int64_t across = sideways ? y : x;
      const std::int64_t down = sideways ? x : y;
      result.pixels[(inverted ? result.size.height - 1 - down : down) * result.size.width +
                    (mirrored ? result.size.width - 1 - across : across)] =
          image.pixels[y * width + x];
    }
  }
  result.corrected = true;
  return result;
}

/// `oddity` is given what libjpeg warns of.
Bitmap decode_jpeg(const ImageFile& file, std::string& oddity) {
  const Owned<void, tjDestroy> decoder(tjInitDecompress());
  const auto* bytes = reinterpret_cast<const unsigned char*>(file.bare.data());
  int width = 0, height = 0, sampling = 0, space = 0;
  const auto check = [&](int status) {
    if (status == 0) return;
    oddity = tjGetErrorStr2(decoder.get());
    if (tjGetErrorCode(decoder.get()) == TJERR_FATAL || width <= 0)
      throw Failure(fmt::format("this JPEG cannot be decoded: {}", oddity));
    if (file.lacked_ending) throw Failure("this JPEG is cut short");
  };
  check(tjDecompressHeader3(decoder.get(), bytes, file.bare.size(), &width, &height, &sampling,
                            &space));
  const bool inks = space == TJCS_CMYK || space == TJCS_YCCK;
  Bitmap image = blank_image(width, height);
  check(tjDecompress2(decoder.get(), bytes, file.bare.size(),
                      reinterpret_cast<unsigned char*>(image.pixels.data()), width, 0, height,
                      inks ? TJPF_CMYK : TJPF_BGRA, TJFLAG_LIMITSCANS));
  // libjpeg can warn, and then give up, and TurboJPEG reports that as a warning.
  if (!oddity.empty() && !inks && image.pixels.back() == 0)
    throw Failure(fmt::format("this JPEG cannot be decoded: {}", oddity));
  image.corrected =
      (inks ? convert_inks_to_srgb : convert_to_srgb)(image.pixels, file.jpeg_profile);
  if (!inks || std::exchange(image.corrected, true)) return image;
  // With no profile, each ink takes away its share of a light, as in a browser.
  for (std::uint32_t& pixel : image.pixels) {
    const auto light = [pixel](int shift) {
      return ((pixel >> shift & 255) * (pixel >> 24) + 127) / 255;
    };
    pixel = 0xFF000000U | light(0) << 16 | light(8) << 8 | light(16);
  }
  return image;
}

}  // namespace

std::shared_ptr<const Bitmap> decode_image_file(
    const std::string& file_content, const std::function<void(const std::string&)>& warn) {
  const bool is_gif = file_content.starts_with("GIF8");
  if (is_gif || (file_content.starts_with("RIFF") && file_content.find("WEBP") == 8))
    return std::make_shared<const Bitmap>(
        run_stoppably(true, [=] { return (is_gif ? decode_gif : decode_webp)(file_content); }));
  auto [image, oddity] = run_stoppably(true, [file = read_image_file(file_content)]() mutable {
    std::string oddity;
    Bitmap decoded =
        upright(file.is_png ? decode_png(file.bare) : decode_jpeg(file, oddity), file.orientation);
    decoded.half = halved(decoded);
    decoded.digest = detail::digest_of(file.bare);
    decoded.file = std::move(file.bare);
    return std::pair(std::move(decoded), oddity);
  });
  // The other things that libjpeg warns of lose no pixels.
  if (oddity.starts_with("Corrupt") && oddity.find("extraneous") == std::string::npos)
    warn(fmt::format("part of a JPEG of {} by {} may be spoilt: {}", image.size.width,
                     image.size.height, oddity));
  return std::make_shared<const Bitmap>(std::move(image));
}

std::shared_ptr<const Bitmap> decode_raw(const std::shared_ptr<const Bitmap>& image,
                                         bool is_opaque) {
  constexpr std::uint32_t solid = 0xFF000000U;
  constexpr std::string_view gamma_of_srgb("gAMA\0\0\xB1\x8F", 8);
  const std::string_view bytes = image->file;
  const std::size_t gamma = bytes.starts_with("\x89PNG") ? place_of_gamma(bytes) : bytes.size();
  const bool differs = image->corrected ||
                       (gamma < bytes.size() && !bytes.substr(gamma).starts_with(gamma_of_srgb)) ||
                       (is_opaque && std::ranges::any_of(image->pixels, [](std::uint32_t pixel) {
                          return pixel < solid;
                        }));
  if (bytes.empty() || !differs) return image;
  return run_stoppably(true, [file = read_image_file(bytes), is_opaque]() mutable {
    std::string oddity;
    file.jpeg_profile.clear();
    Bitmap raw = file.is_png ? pixels_of_png(file.bare, false) : decode_jpeg(file, oddity);
    for (std::uint32_t& pixel : raw.pixels) pixel |= is_opaque ? solid : 0;
    premultiply(raw.pixels);
    complete_image(raw);
    return std::make_shared<const Bitmap>(std::move(raw));
  });
}

}  // namespace appl
