// A contact sheet: frames from all through the film, side by side.
#include <fmt/format.h>

#include <cmath>

#include "runtime/export/encoder.hpp"
#include "runtime/export/png/png.hpp"
#include "runtime/host/files/staging.hpp"

namespace appl::output {
namespace {

constexpr std::size_t most_pictures = 24;
constexpr int longest_side = 480;
constexpr int gap = 12;
constexpr int label_height = 26;
constexpr std::uint32_t paper = 0xFF2A2C33;

class SheetEncoder : public Encoder {
public:
  explicit SheetEncoder(const ExportOptions& options)
      : options_(options), staging_(options.path), staged_(staging_.stage(options.path)) {}

  [[nodiscard]] bool needs_pixels() const override { return false; }

  /// The film's length is not known, so every other frame is let go whenever there are too many.
  void write(const Frame& frame, const Bytes& /*bytes*/) override {
    last_ = frame;
    if (frames_++ % stride_ == 0) kept_.push_back(frame);
    if (kept_.size() < 8 * most_pictures) return;
    for (std::size_t at = 1; at < kept_.size() / 2; ++at) kept_[at] = std::move(kept_[2 * at]);
    kept_.resize(kept_.size() / 2);
    stride_ *= 2;
  }

  void finish() override {
    kept_.back() = last_;
    const auto count = static_cast<int>(std::min(kept_.size(), most_pictures));
    const auto [width, height] = last_.size;
    const double scale = std::min(1.0, 1.0 * longest_side / std::max(width, height));
    const CanvasSize cell{std::max(1, static_cast<int>(std::lround(width * scale))),
                          std::max(1, static_cast<int>(std::lround(height * scale)))};
    const int columns = std::min(count, width > height ? 4 : width == height ? 6 : 8);
    const CanvasSize step{cell.width + gap, cell.height + label_height + gap};
    Image sheet{{gap + columns * step.width, gap + (count + columns - 1) / columns * step.height}};
    sheet.pixels.assign(static_cast<std::size_t>(sheet.size.width) * sheet.size.height, paper);
    for (int at = 0; at < count; ++at) {
      const Frame& frame = kept_[std::lround(1.0 * at * static_cast<double>(kept_.size() - 1) /
                                             std::max(count - 1, 1))];
      const int left = gap + at % columns * step.width;
      const int top = gap + at / columns * step.height;
      draw(frame,
           {&sheet.pixels[static_cast<std::size_t>(top) * sheet.size.width + left], cell,
            std::ptrdiff_t{4} * sheet.size.width},
           {.cairo_only = options_.draw.cairo_only, .over = options_.draw.transparent});
      label(sheet, frame, {left + cell.width / 2.0, top + cell.height + label_height * 0.6});
    }
    staging_.append(staged_, to_png(sheet, false, options_.quality));
    staging_.publish();
  }

private:
  void label(Image& sheet, const Frame& frame, Point centre) const {
    constexpr double size = 15;
    if (!options_.shape_text) return;
    const std::string text = fmt::format("{}  ·  {:.2f} s", frame.number,
                                         static_cast<double>(frame.number - 1) / frame.rate);
    const Node node{
        .path = std::make_shared<const Path>(options_.shape_text({text, "sans-serif"}).path),
        .fill = {{0.75F, 0.77F, 0.82F}}};
    draw_over({&node, 1}, {size, 0, 0, -size, centre.x, centre.y}, sheet);
  }

  const ExportOptions& options_;
  Staging staging_;
  std::filesystem::path staged_;
  std::vector<Frame> kept_;
  Frame last_;
  std::int64_t frames_ = 0;
  std::int64_t stride_ = 1;
};

}  // namespace

std::unique_ptr<Encoder> make_sheet_encoder(const ExportOptions& options) {
  return std::make_unique<SheetEncoder>(options);
}

}  // namespace appl::output
