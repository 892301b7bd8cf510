// The formats that ffmpeg encodes.
#include "runtime/export/video.hpp"

#include <fmt/format.h>

#include <array>

#include "runtime/export/formats.hpp"
#include "runtime/export/pixel_formats.hpp"
#include "runtime/export/sound_file.hpp"

namespace appl::output {
namespace {

using enum FilmFormat;

/// Television's rates are exactly so many thousands over 1001, which ffmpeg might only come near.
std::string as_fraction(double rate) {
  const double thousands = std::round(rate * 1.001);
  const bool television = std::abs(thousands / 1.001 - rate) < 1e-9;
  return television ? fmt::format("{}/1001", 1000 * thousands) : fmt::format("{}", rate);
}

class VideoEncoder : public Encoder {
public:
  explicit VideoEncoder(const ExportOptions& options)
      : options_(options),
        ffmpeg_("ffmpeg", "writing " + options.path),
        staging_(options.path),
        staged_(staging_.stage(options.path)),
        sound_(staging_, staging_.scratch("sound")) {}

  bool skips(const Frame& frame) override {
    return options_.shard && frame.number > options_.shard->last_frame;
  }
  void hear(const Frame& frame) override {
    if (facts_of(options_.format).sound && (!options_.shard || options_.shard->number == 1))
      sound_.add(frame);
  }

  void encode(const Image& image, Bytes& bytes) const override {
    takes_yuv() ? to_yuv(image, bytes) : to_rgba(image, bytes);
  }

  void write(const Frame& frame, const Bytes& bytes) override {
    reporting([&] {
      if (!child_) start(frame);
      child_->feed(bytes);
    });
  }

  void expect_no_more() override { sound_.fade_at_end(); }

  void finish() override {
    reporting([this] { child_->finish(); });
    std::error_code missing;
    if (std::filesystem::file_size(staged_, missing) == 0 || missing)
      staging_.fail("ffmpeg wrote nothing");
    if (!sound_.is_silent()) add_sound();
    staging_.publish();
  }

private:
  [[nodiscard]] bool takes_yuv() const {
    return options_.format == Mp4 || (options_.format == WebM && !options_.draw.transparent);
  }

  template <typename Work>
  void reporting(Work work) {
    try {
      work();
    } catch (const Failure& failure) {
      for (const char* encoder :
           {video_encoder(), sound_.is_silent() ? video_encoder() : sound_encoder()}) {
        if (!options_.cancelled() && lacks(encoder))
          staging_.fail(fmt::format(
              "this ffmpeg was built without {}; install one that has it, or render to {}", encoder,
              options_.format == Mp4 ? ".webm or .mov" : "another format"));
      }
      staging_.fail(failure.what());
    }
  }

  /// Asked only once it has failed, since starting ffmpeg is slow.
  [[nodiscard]] bool lacks(std::string_view encoder) const {
    try {
      ChildProcess listing({ffmpeg_.arguments[0], "-hide_banner", "-encoders"}, options_.cancelled);
      listing.finish();
      return listing.said().find("Encoders:") != std::string::npos &&
             listing.said().find(fmt::format(" {} ", encoder)) == std::string::npos;
    } catch (const Failure&) {
      return false;
    }
  }

  [[nodiscard]] const char* video_encoder() const { return row_of(options_.format).video.pictures; }
  [[nodiscard]] const char* sound_encoder() const { return row_of(options_.format).video.sound; }

  void add_codec(Command& command) const {
    const auto by_quality = [this](std::array<const char*, 3> choices) {
      return choices[static_cast<std::size_t>(options_.quality)];
    };
    const bool alpha = options_.draw.transparent;
    command.add({"-c:v", video_encoder()});
    if (options_.format == Apng) {
      command.add(
          {"-pix_fmt", alpha ? "rgba" : "rgb24", "-pred", by_quality({"none", "sub", "mixed"})});
      return;
    }
    // Unless the frames themselves say what they are, ffmpeg 7.1 and later convert them again.
    const std::string labels =
        "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv";
    const std::string conversion =
        "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+bicubic,";
    command.add({"-vf", takes_yuv() ? labels : conversion + labels});
    command.add({"-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "bt709",
                 "-color_range", "tv"});
    if (options_.format == Mp4) {
      command.add({"-preset", by_quality({"ultrafast", "veryfast", "medium"}), "-crf", "23"});
    } else if (options_.format == WebM) {
      command.add(
          {"-pix_fmt", alpha ? "yuva420p" : "yuv420p", "-crf", "28", "-b:v", "0", "-row-mt", "1"});
      command.add({"-deadline", by_quality({"realtime", "good", "good"}), "-cpu-used",
                   by_quality({"8", "5", "2"})});
    } else {
      command.add({"-profile:v", "4444", "-vendor", "apl0"});
      command.add({"-pix_fmt", alpha ? "yuva444p10le" : "yuv444p10le", "-qscale:v",
                   by_quality({"9", "4", "2"})});
    }
  }

  void start(const Frame& frame) {
    const CanvasSize size = takes_yuv() ? padded(frame.size) : frame.size;
    if (size != frame.size) {
      options_.notice(fmt::format("this video needs even sides, so {}x{} is padded to {}x{}",
                                  frame.size.width, frame.size.height, size.width, size.height));
    }
    Command command = ffmpeg_;
    command.add({"-f", "rawvideo", "-pix_fmt", takes_yuv() ? "yuv420p" : "rgba"});
    command.add({"-s", fmt::format("{}x{}", size.width, size.height), "-framerate",
                 as_fraction(frame.rate), "-i", "pipe:0"});
    add_codec(command);
    if (std::optional<Shard> shard = options_.shard) {
      shard->identity["frame rate"] = fmt::format("{}", frame.rate);
      command.add({"-metadata", "comment=" + label_of(*shard)});
    }
    add_container(command, options_.format, staged_);
    child_ = std::make_unique<ChildProcess>(std::move(command.arguments), options_.cancelled);
  }

  void add_sound() {
    sound_.finish();
    const std::filesystem::path silent = staging_.scratch("silent");
    std::filesystem::rename(staged_, silent);
    Command command = ffmpeg_;
    command.add({"-i", Command::file(silent), "-i", Command::file(sound_.path), "-c:v", "copy"});
    command.add({"-c:a", sound_encoder(), "-b:a", "192k"});
    add_container(command, options_.format, staged_);
    reporting([&] { ChildProcess(command.arguments, options_.cancelled).finish(); });
  }

  const ExportOptions& options_;
  Command ffmpeg_;
  Staging staging_;
  std::filesystem::path staged_;
  SoundFile sound_;
  /// After `staging_`, so it is gone before its file is removed.
  std::unique_ptr<ChildProcess> child_;
};

}  // namespace

void add_container(Command& command, FilmFormat format, const std::string& file) {
  if (format == Mp4) command.add({"-movflags", "+faststart"});
  if (format == Apng) command.add({"-plays", "0"});
  // Or Opus's lead-in would make the pictures late.
  if (format == WebM) command.add({"-avoid_negative_ts", "disabled"});
  command.add({"-f", row_of(format).video.container, Command::file(file)});
}

std::unique_ptr<Encoder> make_video_encoder(const ExportOptions& options) {
  return std::make_unique<VideoEncoder>(options);
}

}  // namespace appl::output
