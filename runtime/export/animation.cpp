// Animated SVG and Lottie, which are written when the whole film is known.
#include "runtime/export/encoder.hpp"
#include "runtime/export/vector/formats.hpp"
#include "runtime/host/files/staging.hpp"

namespace appl::output {
namespace {

class AnimationEncoder : public Encoder {
public:
  explicit AnimationEncoder(const ExportOptions& options)
      : options_(options),
        staging_(options.path),
        staged_(staging_.stage(options.path)),
        timeline_(options.draw.transparent) {}

  [[nodiscard]] bool needs_pixels() const override { return false; }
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

std::unique_ptr<Encoder> make_animation_encoder(const ExportOptions& options) {
  return std::make_unique<AnimationEncoder>(options);
}

}  // namespace appl::output
