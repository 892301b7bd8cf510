#include "runtime/export/vector/formats.hpp"

#include <fmt/format.h>
#include <turbojpeg.h>

#include <cmath>

#include "runtime/export/png/png.hpp"
#include "runtime/frame/base64.hpp"

namespace appl::output {
namespace {

/// A photograph would be several times as large as a PNG.
Bytes to_jpeg(const Bitmap& image) {
  constexpr int quality = 96;
  const auto [width, height] = image.size;
  const std::unique_ptr<void, int (*)(void*)> encoder(tjInitCompress(), tjDestroy);
  unsigned char* file = nullptr;
  unsigned long size = 0;
  const int status =
      tjCompress2(encoder.get(), reinterpret_cast<const unsigned char*>(image.pixels.data()), width,
                  0, height, TJPF_BGRX, &file, &size, TJSAMP_444, quality, TJFLAG_ACCURATEDCT);
  const std::unique_ptr<unsigned char, void (*)(unsigned char*)> owner(file, tjFree);
  if (status != 0)
    throw Failure(fmt::format("cannot encode an image: {}", tjGetErrorStr2(encoder.get())));
  return {file, file + size};
}

}  // namespace

std::string decimal(double number, int places) {
  constexpr double largest = 1e15;
  std::string text = fmt::format(
      "{:.{}f}", std::isnan(number) ? 0 : std::clamp(number, -largest, largest), places);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text == "-0" ? "0" : text;
}

int places_for(double magnification) {
  return static_cast<int>(std::clamp(std::ceil(std::log10(magnification * 0.99)) + 2, 1.0, 9.0));
}

bool is_tinted(const Track& image) {
  const std::vector<Key> colours = image.colour(&Node::fill);
  return colours.size() > 1 || colours[0].value != Numbers{1, 1, 1};
}

std::string data_uri(const Bitmap& image) {
  const bool is_png = image.file.starts_with("\x89PNG");
  // Not every reader turns a photograph upright, or applies its profile.
  const Bytes afresh = !image.corrected ? Bytes()
                       : is_png         ? to_png({image.size, image.pixels}, true, Quality::Normal)
                                        : to_jpeg(image);
  return fmt::format(
      "data:image/{};base64,{}", is_png ? "png" : "jpeg",
      to_base64(image.corrected ? std::string(afresh.begin(), afresh.end()) : image.file));
}

}  // namespace appl::output
