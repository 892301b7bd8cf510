#include "runtime/host/media/animations.hpp"

#include <fmt/format.h>
#include <gif_lib.h>
#include <webp/demux.h>

#include <appl/result.hpp>

#include "runtime/frame/deep.hpp"
#include "runtime/frame/halving.hpp"
#include "runtime/host/media/colour_profile.hpp"
#include "runtime/host/media/owned.hpp"

namespace appl {
namespace {

void check_image_size(std::int64_t width, std::int64_t height, std::int64_t frames) {
  // Above any camera's, and half a gibibyte.
  constexpr std::int64_t most_pixels = 128'000'000;
  constexpr int longest_side = 32'000;  // Cairo counts in 16 bits.
  if (std::min(width, height) < 1 || std::max(width, height) > longest_side ||
      width * height > most_pixels)
    throw Failure(
        fmt::format("it is {} by {}, but an image may have at most {} pixels, and {} on a side",
                    width, height, most_pixels, longest_side));
  if (width * height * frames > most_pixels)
    throw Failure(fmt::format("its frames have more than {} pixels in all; NEWVIDEO can play it",
                              most_pixels));
}

void add_frame(Bitmap& whole, Bitmap frame, int milliseconds) {
  check_image_size(frame.size.width, frame.size.height,
                   std::ssize(whole.later) + (whole.pixels.empty() ? 1 : 2));
  complete_image(frame);
  const double start = whole.period;
  if (whole.pixels.empty()) {
    whole = std::move(frame);
  } else {
    whole.later.push_back({start, std::make_shared<const Bitmap>(std::move(frame))});
  }
  // Browsers take a delay of next to nothing for a tenth of a second, and files rely on that.
  whole.period = start + (milliseconds <= 10 ? 100 : milliseconds) / 1000.0;
}

void close_gif(GifFileType* gif) { DGifCloseFile(gif, nullptr); }

class GifReader {
public:
  explicit GifReader(std::string_view file) : unread_(file) {
    int error = 0;
    gif_.reset(DGifOpen(this, take, &error));
    if (!gif_) refuse(error);
  }

  Bitmap read() {
    Bitmap whole;
    Bitmap canvas = blank_image(gif_->SWidth, gif_->SHeight);
    for (GifRecordType type{};
         type != TERMINATE_RECORD_TYPE && (!unread_.empty() || whole.pixels.empty());) {
      check(DGifGetRecordType(gif_.get(), &type));
      if (type == EXTENSION_RECORD_TYPE) read_extension();
      if (type != IMAGE_DESC_RECORD_TYPE) continue;
      check(DGifGetImageDesc(gif_.get()));
      Bitmap frame = canvas;
      draw(frame, canvas);
      add_frame(whole, std::move(frame), 10 * std::exchange(control_, plain).DelayTime);
    }
    if (whole.pixels.empty()) throw Failure("this GIF has no picture in it");
    return whole;
  }

private:
  static constexpr GraphicsControlBlock plain{DISPOSAL_UNSPECIFIED, false, 0, NO_TRANSPARENT_COLOR};

  static int take(GifFileType* gif, GifByteType* bytes, int wanted) {
    std::string_view& unread = static_cast<GifReader*>(gif->UserData)->unread_;
    const std::size_t count = unread.copy(reinterpret_cast<char*>(bytes), wanted);
    unread.remove_prefix(count);
    return static_cast<int>(count);
  }

  [[noreturn]] static void refuse(int error) {
    const char* cause = GifErrorString(error);
    throw Failure(fmt::format("it is a damaged GIF: {}", cause ? cause : "it cannot be read"));
  }

  void check(int status) const {
    if (status != GIF_OK) refuse(gif_->Error);
  }

  void read_extension() {
    int code = 0;
    GifByteType* block = nullptr;
    check(DGifGetExtension(gif_.get(), &code, &block));
    if (block && code == GRAPHICS_EXT_FUNC_CODE) DGifExtensionToGCB(block[0], block + 1, &control_);
    while (block) check(DGifGetExtensionNext(gif_.get(), &block));
  }

  /// `canvas` is left as the next frame is to find it.
  void draw(Bitmap& frame, Bitmap& canvas) {
    const GifImageDesc& part = gif_->Image;
    const ColorMapObject* colours = part.ColorMap ? part.ColorMap : gif_->SColorMap;
    if (!colours) refuse(D_GIF_ERR_NO_COLOR_MAP);
    check_image_size(part.Width, part.Height, 1);
    using Passes = std::vector<std::pair<int, int>>;
    std::vector<GifPixelType> row(part.Width);
    for (const auto& [first, step] :
         part.Interlace ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}}) {
      for (int y = part.Top + first; y < part.Top + part.Height; y += step) {
        check(DGifGetLine(gif_.get(), row.data(), part.Width));
        for (int x = part.Left;
             y < frame.size.height && x < std::min(part.Left + part.Width, frame.size.width); ++x) {
          const std::size_t at = static_cast<std::size_t>(y) * frame.size.width + x;
          if (const int index = row[x - part.Left];
              index != control_.TransparentColor && index < colours->ColorCount) {
            const auto [red, green, blue] = colours->Colors[index];
            frame.pixels[at] = 0xFF000000U | red << 16 | green << 8 | blue;
          }
          if (control_.DisposalMode != DISPOSE_PREVIOUS)
            canvas.pixels[at] = control_.DisposalMode == DISPOSE_BACKGROUND ? 0 : frame.pixels[at];
        }
      }
    }
  }

  std::string_view unread_;
  Owned<GifFileType, close_gif> gif_;
  GraphicsControlBlock control_ = plain;
};

}  // namespace

Bitmap blank_image(std::int64_t width, std::int64_t height) {
  check_image_size(width, height, 1);
  return {{static_cast<int>(width), static_cast<int>(height)},
          std::vector<std::uint32_t>(width * height)};
}

void premultiply(std::span<std::uint32_t> pixels) {
  for (std::uint32_t& pixel : pixels) {
    const std::uint32_t alpha = pixel >> 24;
    const auto channel = [&](int shift) {
      return ((pixel >> shift & 0xFFU) * alpha + 127) / 255 << shift;
    };
    if (alpha < 255) pixel = alpha << 24 | channel(16) | channel(8) | channel(0);
  }
}

void complete_image(Bitmap& image) {
  image.half = halved(image);
  image.digest = digest_of_pixels(image);
}

Bitmap decode_gif(std::string_view file) { return GifReader(file).read(); }

Bitmap decode_webp(std::string_view file) {
  const WebPData data{reinterpret_cast<const std::uint8_t*>(file.data()), file.size()};
  const Owned<WebPDemuxer, WebPDemuxDelete> chunks(WebPDemux(&data));
  if (!chunks) throw Failure("it is a damaged WebP");
  const std::int64_t width = WebPDemuxGetI(chunks.get(), WEBP_FF_CANVAS_WIDTH);
  const std::int64_t height = WebPDemuxGetI(chunks.get(), WEBP_FF_CANVAS_HEIGHT);
  check_image_size(width, height, WebPDemuxGetI(chunks.get(), WEBP_FF_FRAME_COUNT));
  std::string_view profile;
  if (WebPChunkIterator chunk; WebPDemuxGetChunk(chunks.get(), "ICCP", 1, &chunk) != 0)
    profile = {reinterpret_cast<const char*>(chunk.chunk.bytes), chunk.chunk.size};
  const WebPAnimDecoderOptions options{.color_mode = MODE_BGRA};
  const Owned<WebPAnimDecoder, WebPAnimDecoderDelete> decoder(WebPAnimDecoderNew(&data, &options));
  Bitmap whole;
  for (int shown = 0; whole.pixels.empty() || WebPAnimDecoderHasMoreFrames(decoder.get()) != 0;) {
    std::uint8_t* bytes = nullptr;
    const int start = shown;
    if (!decoder || WebPAnimDecoderGetNext(decoder.get(), &bytes, &shown) == 0)
      throw Failure("it is a damaged WebP");
    Bitmap frame = blank_image(width, height);
    std::copy_n(bytes, 4 * frame.pixels.size(),
                reinterpret_cast<std::uint8_t*>(frame.pixels.data()));
    convert_to_srgb(frame.pixels, profile);
    premultiply(frame.pixels);
    add_frame(whole, std::move(frame), shown - start);
  }
  return whole;
}

}  // namespace appl
