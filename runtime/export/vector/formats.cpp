#include "runtime/export/vector/formats.hpp"

#include <fmt/format.h>

#include <cmath>

#include "runtime/export/png/png.hpp"
#include "runtime/frame/base64.hpp"

namespace appl::output {
std::string decimal(double number, int places) {
  constexpr double largest = 1e9;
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
  // Not every reader turns a photograph upright.
  const Bytes png =
      image.turned ? to_png({image.size, image.pixels}, true, Quality::Normal) : Bytes();
  const std::string file = image.turned ? std::string(png.begin(), png.end()) : image.file;
  return fmt::format("data:image/{};base64,{}", file.starts_with("\x89PNG") ? "png" : "jpeg",
                     to_base64(file));
}

}  // namespace appl::output
