#include <fmt/core.h>

#include <array>

#include "runtime/export/encoder.hpp"
#include "runtime/files/child_process.hpp"
#include "runtime/files/staging.hpp"

namespace appl::output {
namespace {

/// H.264 keeps one colour for each 2x2 pixels, so both sides must be even.
CanvasSize padded(CanvasSize size) {
  return {size.width + size.width % 2, size.height + size.height % 2};
}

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

class Mp4Encoder : public Encoder {
public:
  explicit Mp4Encoder(const ExportOptions& options)
      : options_(options),
        ffmpeg_(find_ffmpeg()),
        staging_(options.path),
        staged_(staging_.stage(options.path)) {}

  /// Planar YUV 4:2:0. Padding repeats the last row and column.
  void encode(const Image& image, Bytes& bytes) const override {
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

  void write(const Frame& frame, const Bytes& bytes) override {
    reporting([&] {
      if (!child_) start(frame);
      child_->feed(bytes);
    });
  }

  void finish() override {
    reporting([this] { child_->finish(); });
    std::error_code missing;
    if (std::filesystem::file_size(staged_, missing) == 0 || missing)
      staging_.fail("ffmpeg wrote nothing");
    staging_.publish();
  }

private:
  static std::string find_ffmpeg() {
    if (const auto program = find_program("ffmpeg")) return *program;
    throw Failure(
        "MP4 needs ffmpeg, which is not on the PATH; install it, or render to .gif or .png");
  }

  template <typename Work>
  void reporting(Work work) {
    try {
      work();
    } catch (const Failure& failure) {
      staging_.fail(failure.what());
    }
  }

  void start(const Frame& frame) {
    const CanvasSize size = padded(frame.size);
    if (size != frame.size) {
      options_.notice(fmt::format("MP4 needs even sides, so {}x{} is padded to {}x{}",
                                  frame.size.width, frame.size.height, size.width, size.height));
    }
    constexpr std::array presets{"ultrafast", "veryfast", "medium"};
    std::vector<std::string> arguments{ffmpeg_};
    const auto add = [&](std::initializer_list<std::string> more) {
      arguments.insert(arguments.end(), more);
    };
    add({"-v", "error", "-nostdin", "-xerror", "-f", "rawvideo", "-pix_fmt", "yuv420p"});
    add({"-s", fmt::format("{}x{}", size.width, size.height)});
    add({"-framerate", fmt::format("{}", frame.rate), "-i", "pipe:0", "-c:v", "libx264"});
    add({"-preset", presets[static_cast<std::size_t>(options_.quality)], "-crf", "23"});
    add({"-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "bt709"});
    add({"-color_range", "tv", "-movflags", "+faststart", "-f", "mp4", "-y"});
    add({"file:" + staged_.string()});
    child_ = std::make_unique<ChildProcess>(std::move(arguments), options_.cancelled);
  }

  const ExportOptions& options_;
  std::string ffmpeg_;
  Staging staging_;
  std::filesystem::path staged_;
  std::unique_ptr<ChildProcess>
      child_;  ///< After `staging_`, so it is gone before its file is removed.
};

}  // namespace

std::unique_ptr<Encoder> make_mp4_encoder(const ExportOptions& options) {
  return std::make_unique<Mp4Encoder>(options);
}

}  // namespace appl::output
