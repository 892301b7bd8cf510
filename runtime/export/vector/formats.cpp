#include "runtime/export/vector/formats.hpp"

#include <fmt/core.h>

#include <cmath>

#include "runtime/export/png.hpp"
#include "runtime/files/staging.hpp"
#include "runtime/frame/base64.hpp"

namespace appl::output {
namespace {

class AnimationEncoder : public Encoder {
public:
  explicit AnimationEncoder(const ExportOptions& options)
      : options_(options),
        staging_(options.path),
        staged_(staging_.stage(options.path)),
        timeline_(options.draw.transparent) {}

  [[nodiscard]] Keeps keeps() const override { return {.pixels = false}; }
  void write(const Frame& frame, const Bytes& /*bytes*/) override { timeline_.add(frame); }

  void finish() override {
    std::set<std::string> losses;
    staging_.append(
        staged_, (options_.format == FilmFormat::Lottie ? to_lottie : to_svg)(timeline_, losses));
    staging_.publish();
    report_losses(losses, options_);
  }

private:
  const ExportOptions& options_;
  Staging staging_;
  std::filesystem::path staged_;
  Timeline timeline_;
};

}  // namespace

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

std::unique_ptr<Encoder> make_animation_encoder(const ExportOptions& options) {
  return std::make_unique<AnimationEncoder>(options);
}

}  // namespace appl::output
