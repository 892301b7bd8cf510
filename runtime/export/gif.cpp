// Each frame holds only the pixels that changed, with a palette of its own for them.
#include <gif_lib.h>

#include <array>
#include <cmath>
#include <cstring>
#include <deque>

#include "runtime/export/encoder.hpp"
#include "runtime/export/palette.hpp"
#include "runtime/host/files/staging.hpp"

namespace appl::output {
namespace {

/// The last index is kept for "unchanged", or for "clear" in a transparent film.
constexpr int clear_index = 255;

/// In hundredths of a second. Browsers play any shorter delay as a tenth.
constexpr std::int64_t least_delay = 2;

using Pixels = std::vector<std::uint32_t>;

class GifEncoder : public Encoder {
public:
  explicit GifEncoder(const ExportOptions& options)
      : transparent_(options.draw.transparent),
        staging_(options.path),
        staged_(staging_.stage(options.path)) {}

  /// Each pixel becomes opaque or 0.
  void encode(const Image& image, Bytes& bytes) const override {
    bytes.resize(image.pixels.size() * 4);
    for (std::size_t at = 0; at < image.pixels.size(); ++at) {
      const std::uint32_t pixel =
          image.pixels[at] >> 31 != 0 ? unpremultiplied(image.pixels[at]) | 0xFF000000U : 0;
      std::memcpy(&bytes[4 * at], &pixel, 4);
    }
  }

  void write(const Frame& frame, const Bytes& bytes) override {
    if (!gif_) start(frame);
    const std::int64_t start = time_of(frames_++);
    // A frame that comes too soon takes the place of the one before.
    if (waiting_.empty() || start - waiting_.back().start >= least_delay)
      waiting_.push_back({start, Pixels(bytes.size() / 4)});
    std::memcpy(waiting_.back().pixels.data(), bytes.data(), bytes.size());
    if (waiting_.size() > 2) write_oldest(waiting_[1].start);
  }

  void finish() override {
    const std::int64_t end = std::max(time_of(frames_), least_delay);
    if (waiting_.size() == 2 && end - waiting_[1].start < least_delay) {
      waiting_[1].start = waiting_[0].start;
      waiting_.pop_front();
    }
    while (!waiting_.empty()) write_oldest(waiting_.size() > 1 ? waiting_[1].start : end);
    gif_.reset();
    staging_.append(staged_, buffer_);
    staging_.publish();
  }

private:
  struct Waiting {
    std::int64_t start;
    Pixels pixels;
  };

  [[nodiscard]] std::int64_t time_of(std::int64_t frames) const {
    return std::llround(static_cast<double>(frames) * 100 / rate_);
  }

  void check(int result) const {
    if (result != GIF_OK) staging_.fail("the GIF encoder failed");
  }

  void start(const Frame& frame) {
    size_ = frame.size;
    rate_ = frame.rate;
    const auto collect = [](GifFileType* gif, const GifByteType* bytes, int count) {
      auto& buffer = *static_cast<Bytes*>(gif->UserData);
      buffer.insert(buffer.end(), bytes, bytes + count);
      return count;
    };
    gif_.reset(EGifOpen(&buffer_, collect, nullptr));
    if (!gif_) throw std::bad_alloc();
    EGifSetGifVersion(gif_.get(), true);
    check(EGifPutScreenDesc(gif_.get(), size_.width, size_.height, 8, 0, nullptr));
    constexpr std::array<GifByteType, 3> loop_for_ever{1, 0, 0};
    check(EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(gif_.get(), 11, "NETSCAPE2.0"));
    check(EGifPutExtensionBlock(gif_.get(), 3, loop_for_ever.data()));
    check(EGifPutExtensionTrailer(gif_.get()));
  }

  void write_oldest(std::int64_t end) {
    const Waiting frame = std::move(waiting_.front());
    waiting_.pop_front();
    // A transparent film is cleared after each frame, or what moved would leave a trail.
    if (transparent_ || shown_.empty()) shown_.assign(frame.pixels.size(), 0);
    Box changed;
    Pixels fresh;
    for (std::size_t at = 0; at < shown_.size(); ++at) {
      if (frame.pixels[at] == shown_[at]) continue;
      fresh.push_back(frame.pixels[at]);
      const auto [row, column] = std::div(static_cast<int>(at), size_.width);
      changed.include(Point{static_cast<double>(column), static_cast<double>(row)});
    }
    if (transparent_) changed = {{0, 0}, {size_.width - 1.0, size_.height - 1.0}};
    if (changed.empty()) changed.include(Point{});

    const GraphicsControlBlock control{transparent_ ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT, false,
                                       static_cast<int>(end - frame.start), clear_index};
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&control, extension.data());
    check(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, 4, extension.data()));
    write_pixels(frame.pixels, changed, Palette(fresh, clear_index));
    shown_ = frame.pixels;
    staging_.append(staged_, buffer_);
    buffer_.clear();
  }

  void write_pixels(const Pixels& pixels, const Box& part, const Palette& palette) {
    std::array<GifColorType, 256> colours{};
    std::ranges::transform(palette.colours, colours.begin(), [](std::uint32_t colour) {
      return GifColorType{static_cast<GifByteType>(colour >> 16),
                          static_cast<GifByteType>(colour >> 8), static_cast<GifByteType>(colour)};
    });
    const ColorMapObject map{256, 8, false, colours.data()};
    const auto left = static_cast<int>(part.low.x);
    const auto top = static_cast<int>(part.low.y);
    const auto height = static_cast<int>(part.size().y) + 1;
    Bytes line(static_cast<std::size_t>(part.size().x) + 1);
    check(EGifPutImageDesc(gif_.get(), left, top, static_cast<int>(line.size()), height, false,
                           &map));
    for (int y = top; y < top + height; ++y) {
      std::size_t at = static_cast<std::size_t>(y) * size_.width + left;
      for (int x = 0; x < std::ssize(line); ++x, ++at)
        line[x] =
            pixels[at] == shown_[at] ? clear_index : palette.index_at(pixels[at], left + x, y);
      check(EGifPutLine(gif_.get(), line.data(), static_cast<int>(line.size())));
    }
  }

  bool transparent_;
  Staging staging_;
  std::filesystem::path staged_;
  CanvasSize size_;
  double rate_ = 1;
  std::int64_t frames_ = 0;
  std::deque<Waiting> waiting_;  ///< A frame's delay is known only when later ones have come.
  Pixels shown_;
  Bytes buffer_;
  std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif_{
      nullptr, [](GifFileType* gif) { EGifCloseFile(gif, nullptr); }};
};

}  // namespace

std::unique_ptr<Encoder> make_gif_encoder(const ExportOptions& options) {
  return std::make_unique<GifEncoder>(options);
}

}  // namespace appl::output
