// Video files, by way of an ffmpeg that is kept a frame or two ahead.
#include <fmt/format.h>

#include <appl/standard_host.hpp>
#include <filesystem>
#include <numeric>

#include "runtime/host/files/child_process.hpp"
#include "runtime/host/media/animations.hpp"
#include "runtime/host/media/probing.hpp"
#include "runtime/host/media/sounds.hpp"

namespace appl {
namespace {

/// The filters that bring the colours of a wider gamut to sRGB's, by mixing their light.
std::string narrowing(const std::string& primaries) {
  if (primaries != "bt2020" && primaries != "smpte432") return "";
  const char* mixture =
      primaries == "bt2020"
          ? "1.6605:-0.5876:-0.0728:0:-0.1246:1.1329:-0.0083:0:-0.0182:-0.1006:1.1187"
          : "1.2249:-0.2249:0:0:-0.0421:1.0421:0:0:-0.0196:-0.0786:1.0983";
  return fmt::format(
      ",format=rgba64le,lutrgb=r={0}:g={0}:b={0},colorchannelmixer={1},lutrgb=r={2}:g={2}:b={2}",
      "gammaval(2.4)", mixture, "gammaval(1/2.4)");
}

class FileClip : public Clip {
public:
  FileClip(std::shared_ptr<const ClipFacts> facts, Host& host)
      : facts_(std::move(facts)), cancelled_([&host] { return host.interrupted(); }) {
    size = facts_->size;
    const auto since_first = [&](std::int64_t time) {
      return static_cast<double>(time - facts_->times[0]) * facts_->tick;
    };
    // A step that is much shorter than a frame is only what the times have been rounded to, here
    // or in the file that this was copied from. The first time has been rounded too.
    std::int64_t ticks = 0;
    for (const std::int64_t time : facts_->times) ticks = std::gcd(ticks, time - facts_->times[0]);
    const double step = static_cast<double>(ticks) * facts_->tick;
    seconds = since_first(facts_->end);
    const bool is_rounded =
        step < std::min(0.002, seconds / static_cast<double>(4 * facts_->times.size()));
    const double slack = is_rounded ? step : facts_->tick < 0.002 ? facts_->tick / 2 : 0;
    for (const std::int64_t time : facts_->times) starts.push_back(since_first(time) - slack);
  }

  std::shared_ptr<const Bitmap> frame(std::size_t index) override {
    if (last_ && index + 1 == next_) return last_;
    // If this is interrupted, the decoder is in no known place.
    std::unique_ptr<output::ChildProcess> decoder = std::move(decoder_);
    last_ = nullptr;
    constexpr std::size_t quicker_to_read = 60;
    if (!decoder || index < next_ || (index > next_ + quicker_to_read && !facts_->keys.empty())) {
      decoder = decoder_from(index);
      next_ = index;
    }
    Bitmap image = blank_image(size.width, size.height);
    for (; next_ <= index; ++next_) {
      for (std::span rest(reinterpret_cast<std::uint8_t*>(image.pixels.data()),
                          4 * image.pixels.size());
           !rest.empty();) {
        const std::size_t count = decoder->take(rest);
        if (count == 0) throw Failure(why_stopped(*decoder));
        rest = rest.subspan(count);
      }
    }
    premultiply(image.pixels);
    complete_image(image);
    decoder_ = std::move(decoder);
    return last_ = std::make_shared<const Bitmap>(std::move(image));
  }

  std::shared_ptr<const Sound> sound() override {
    if (!has_sound(facts_->path, cancelled_)) return nullptr;
    return sound_of_clip(reading_only(facts_->path),
                         static_cast<double>(facts_->times[0]) * facts_->tick, cancelled_);
  }

private:
  [[nodiscard]] std::string why_stopped(output::ChildProcess& decoder) const {
    try {
      decoder.finish();
    } catch (const output::ChildFailure&) {
      if (facts_->is_hdr && decoder.said().find("No such filter") != std::string::npos)
        return "it is HDR, which needs an ffmpeg that was built with libzimg";
    }
    return fmt::format("it is damaged at {:.2f} seconds", std::max(starts[next_], 0.0));
  }

  [[nodiscard]] std::unique_ptr<output::ChildProcess> decoder_from(std::size_t index) const {
    const ClipFacts& facts = *facts_;
    std::vector<std::string> arguments{
        video_program("ffmpeg"), "-v", "error", "-nostdin", "-xerror", "-copyts"};
    const auto add = [&](const std::vector<std::string>& more) {
      arguments.insert(arguments.end(), more.begin(), more.end());
    };
    std::string filters = fmt::format("select='gte(n,{})'", index);
    // A frame may depend on those before the last key frame, so it starts at the one before that.
    if (const auto key = std::ranges::upper_bound(facts.keys, facts.times[index]);
        key - facts.keys.begin() > 2) {
      add({"-noaccurate_seek", "-seek_timestamp", "1", "-ss",
           fmt::format("{:.6f}", static_cast<double>(key[-2]) * facts.tick)});
      filters = fmt::format("select='gte(pts,{})'", facts.times[index]);
    }
    // zscale needs even sides.
    if (facts.is_hdr && (size.width % 2 != 0 || size.height % 2 != 0))
      filters += ",scale=ceil(iw/2)*2:ceil(ih/2)*2";
    // It also needs every tag. HDR is nearly always in BT.2020.
    if (facts.is_hdr && !facts.names_its_colours) filters += ",setparams=colorspace=bt2020nc";
    if (facts.is_hdr && facts.primaries == "unknown")
      filters += ",setparams=color_primaries=bt2020";
    if (facts.is_hdr)
      filters +=
          ",zscale=t=linear:npl=203,format=gbrpf32le,zscale=p=bt709,tonemap=mobius:desat=0,zscale="
          "t=iec61966-2-1";
    // Players take a large picture that does not name its colours for HDTV's.
    const bool is_hdtv = !facts.names_its_colours && (std::min(size.width, size.height) > 576 ||
                                                      std::max(size.width, size.height) >= 1280);
    filters += fmt::format(",scale={}:{}:flags=bicubic+accurate_rnd+full_chroma_int{}", size.width,
                           size.height, is_hdtv ? ":in_color_matrix=bt709" : "");
    if (!facts.is_hdr) filters += narrowing(facts.primaries);
    // At one a second, no frame is dropped or repeated. ffmpeg 4 has no -fps_mode to ask for that.
    filters += ",format=bgra,settb=1,setpts=N";
    if (!facts.decoder.empty()) add({"-c:v", facts.decoder});
    add({"-reinit_filter", "0"});
    add(reading_only(facts.path));
    add({"-map", "0:V:0", "-vf", filters, "-r", "1", "-f", "rawvideo", "-"});
    return std::make_unique<output::ChildProcess>(arguments, cancelled_, "",
                                                  output::ChildProcess::Flow::Gives);
  }

  std::shared_ptr<const ClipFacts> facts_;
  std::function<bool()> cancelled_;
  std::unique_ptr<output::ChildProcess> decoder_;
  std::size_t next_ = 0;  ///< The frame that it will give.
  std::shared_ptr<const Bitmap> last_;
};

}  // namespace

std::shared_ptr<Clip> StandardHost::open_clip(const std::string& file) {
  if (!grants.ffmpeg)
    throw Failure(grants.giver + " lets no script start ffmpeg, which video needs");
  const std::string path = readable(file, "");
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error))
    throw Failure(error ? error.message() : "it is not a file");
  std::weak_ptr<const ClipFacts>& known = clips_[version_of(path)];
  std::shared_ptr<const ClipFacts> facts = known.lock();
  if (!facts)
    known = facts =
        std::make_shared<const ClipFacts>(probe_clip(path, [this] { return interrupted(); }));
  return std::make_shared<FileClip>(std::move(facts), *this);
}

}  // namespace appl
