// The formats that ffmpeg encodes.
#include "runtime/export/video.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sched.h>

#include <appl/digest.hpp>
#include <array>

#include "runtime/export/formats.hpp"
#include "runtime/export/pixel_formats.hpp"
#include "runtime/export/segments.hpp"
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

int usable_processors() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof(allowed), &allowed) == 0 ? CPU_COUNT(&allowed) : 0;
}

class VideoEncoder : public Encoder {
public:
  explicit VideoEncoder(const ExportOptions& options)
      : options_(options),
        ffmpeg_("ffmpeg", "writing " + options.path),
        staging_(options.path),
        staged_(staging_.stage(options.path)),
        sound_(staging_, staging_.scratch("sound")) {
    if (options.format == Mp4 && !options.shard)
      segments_.emplace(staging_, SegmentCache(options.cache, options.most_cached_bytes),
                        settings(), abreast());
  }

  void take(const std::shared_ptr<const Frame>& frame, const Draw& draw) override {
    const CanvasSize size = size_of(*frame);
    if (rate_ == 0 && size != frame->size) {
      options_.notice(fmt::format("this video needs even sides, so {}x{} is padded to {}x{}",
                                  frame->size.width, frame->size.height, size.width, size.height));
    }
    rate_ = frame->rate;
    if (segments_) return segments_->take(frame, draw);
    if (!options_.shard || frame->number <= options_.shard->last_frame) draw(frame);
  }
  void take_no_more(const Draw& draw) override {
    if (segments_) segments_->take_no_more(draw);
  }
  void hear(const Frame& frame) override {
    if (facts_of(options_.format).sound && (!options_.shard || options_.shard->number == 1))
      sound_.add(frame);
  }

  void encode(const Image& image, Bytes& bytes) const override {
    takes_yuv() ? to_yuv(image, bytes) : to_rgba(image, bytes);
  }

  void write(const Frame& frame, const Bytes& bytes) override {
    const Segments::Segment* segment = segments_ ? &segments_->next_drawn() : nullptr;
    reporting([&] { encoder_for(segment, frame).feed(bytes); });
  }

  void expect_no_more() override { sound_.fade_at_end(); }

  void finish() override {
    reporting([this] {
      finish_encoding(finishing_);
      for (const Encoding& each : working_) each.child->end_input();
      for (Encoding& each : working_) finish_encoding(each);
    });
    const bool has_joins = segments_ && segments_->all().size() > 1;
    if (segments_ && !has_joins) std::filesystem::rename(segments_->all()[0].file, staged_);
    if (has_joins || !sound_.is_silent()) put_together(has_joins);
    staging_.publish();
  }

private:
  struct Encoding {
    std::unique_ptr<ChildProcess> child{};
    const Segments::Segment* segment = nullptr;
  };

  /// x264 keeps about four processors busy.
  [[nodiscard]] std::size_t abreast() const { return std::clamp(options_.threads / 4, 1, 8); }

  ChildProcess& encoder_for(const Segments::Segment* segment, const Frame& frame) {
    const auto found = std::ranges::find(working_, segment, &Encoding::segment);
    if (found != working_.end()) return *found->child;
    if (working_.size() == abreast()) {
      // The oldest has had all its frames, and finishes while this one starts.
      finish_encoding(finishing_);
      finishing_ = std::move(working_.front());
      working_.pop_front();
      finishing_.child->end_input();
    }
    working_.push_back({start(frame, segment ? segment->file : staged_), segment});
    return *working_.back().child;
  }

  void finish_encoding(Encoding& encoding) {
    if (!encoding.child) return;
    const Encoding ended = std::exchange(encoding, {});
    ended.child->finish();
    std::error_code missing;
    if (std::filesystem::file_size(ended.segment ? ended.segment->file : staged_, missing) == 0 ||
        missing)
      throw Failure("ffmpeg wrote nothing");
    if (ended.segment) segments_->keep(*ended.segment);
  }

  /// x264's bytes depend on the number of processors. The linker's cache changes with any library.
  [[nodiscard]] std::uint64_t settings() const {
    Command command = ffmpeg_;
    add_codec(command);
    std::string all = fmt::format("{} {} {} {}", options_.build, options_.draw.cairo_only,
                                  usable_processors(), fmt::join(command.arguments, " "));
    for (const std::string& file : {command.arguments[0], std::string("/etc/ld.so.cache")}) {
      std::error_code missing;
      all +=
          fmt::format(" {} {}", std::filesystem::file_size(file, missing),
                      std::filesystem::last_write_time(file, missing).time_since_epoch().count());
    }
    return detail::digest_of(all);
  }

  [[nodiscard]] CanvasSize size_of(const Frame& frame) const {
    return takes_yuv() ? padded(frame.size) : frame.size;
  }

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
      command.add({"-preset", by_quality({"ultrafast", "veryfast", "medium"}), "-crf", "23", "-g",
                   std::to_string(Cutter::longest)});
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

  [[nodiscard]] std::unique_ptr<ChildProcess> start(const Frame& frame,
                                                    const std::string& file) const {
    const CanvasSize size = size_of(frame);
    Command command = ffmpeg_;
    command.add({"-f", "rawvideo", "-pix_fmt", takes_yuv() ? "yuv420p" : "rgba"});
    command.add({"-s", fmt::format("{}x{}", size.width, size.height), "-framerate",
                 as_fraction(frame.rate), "-i", "pipe:0"});
    add_codec(command);
    if (std::optional<Shard> shard = options_.shard) {
      shard->identity["frame rate"] = fmt::format("{}", frame.rate);
      command.add({"-metadata", "comment=" + label_of(*shard)});
    }
    add_container(command, options_.format, file);
    return std::make_unique<ChildProcess>(std::move(command.arguments), options_.cancelled);
  }

  /// Joins the segments, and adds the sound, which is encoded whole so that it has no seams.
  void put_together(bool has_joins) {
    Command command = ffmpeg_;
    if (has_joins) {
      std::vector<std::pair<std::string, double>> parts;
      for (const Segments::Segment& segment : segments_->all())
        parts.emplace_back(segment.file.filename(), static_cast<double>(segment.frames) / rate_);
      add_joined_input(command, staging_, parts);
    } else {
      std::filesystem::rename(staged_, staging_.scratch("silent"));
      command.add({"-i", "silent"});
    }
    if (!sound_.is_silent()) {
      sound_.finish();
      command.add({"-i", Command::file(sound_.path), "-c:a", sound_encoder(), "-b:a", "192k"});
    }
    command.add({"-c:v", "copy"});
    add_container(command, options_.format, staged_);
    reporting([&] {
      ChildProcess(command.arguments, options_.cancelled, staging_.scratch("")).finish();
    });
  }

  const ExportOptions& options_;
  Command ffmpeg_;
  Staging staging_;
  std::filesystem::path staged_;
  SoundFile sound_;
  double rate_ = 0;
  std::optional<Segments> segments_;
  /// After `staging_`, so they are gone before their files are removed.
  std::deque<Encoding> working_;
  Encoding finishing_;
};

}  // namespace

void add_joined_input(Command& command, const Staging& staging,
                      const std::vector<std::pair<std::string, double>>& parts) {
  std::string list = "ffconcat version 1.0\n";
  for (const auto& [name, seconds] : parts)
    list += fmt::format("file {}\ninpoint 0\nduration {:.6f}\n", name, seconds);
  staging.append(staging.scratch("list"), list);
  command.add({"-copyts", "-auto_convert", "0", "-f", "concat", "-i", "list"});
}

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
