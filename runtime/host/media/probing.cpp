#include "runtime/host/media/probing.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "lang/source/spelling.hpp"
#include "runtime/host/files/child_process.hpp"

namespace appl {
namespace {

/// Over 38 hours at 30 a second.
constexpr std::size_t most_frames = 1 << 22;
constexpr double most_pixels = 8192 * 8192;

/// Calls `visit` with each key that ffprobe writes, and its value. Gives its complaints.
std::string ask(const std::string& path, const char* streams, const char* entries,
                const std::function<bool()>& cancelled,
                const std::function<void(const std::string&, const std::string&)>& visit,
                const std::vector<std::string>& options = {}) {
  std::vector<std::string> arguments{
      video_program("ffprobe"), "-v",    "error", "-select_streams",           streams,
      "-show_entries",          entries, "-of",   "default=noprint_wrappers=1"};
  std::ranges::copy(options, std::back_inserter(arguments));
  std::ranges::copy(reading_only(path), std::back_inserter(arguments));
  output::ChildProcess probe(arguments, cancelled, {}, output::ChildProcess::Flow::Gives);
  std::array<std::uint8_t, 4096> bytes{};
  std::string line;
  while (const std::size_t count = probe.take(bytes)) {
    for (const std::uint8_t byte : std::span(bytes).first(count)) {
      if (byte != '\n') {
        line += static_cast<char>(byte);
      } else if (const std::size_t sign = line.find('='); sign != std::string::npos) {
        visit(line.substr(0, sign), line.substr(sign + 1));
      }
      if (byte == '\n') line.clear();
    }
  }
  try {
    probe.finish();
  } catch (const output::ChildFailure&) {
    throw Failure(
        "it is damaged, or is not a video such as MP4, MOV, WebM, MKV or AVI; NEWIMAGE reads "
        "images");
  }
  return probe.said();
}

/// Such as "30000/1001" or "4:3". It is 0 if that is unknown.
double ratio_in(const std::string& text) {
  char* rest = nullptr;
  const double above = std::strtod(text.c_str(), &rest);
  const double below = *rest != 0 ? std::strtod(rest + 1, nullptr) : 0;
  return above > 0 && below > 0 ? above / below : 0;
}

double number_in(const std::string& text) { return std::strtod(text.c_str(), nullptr); }

CanvasSize upright_size(std::map<std::string, std::string>& said) {
  const double aspect = ratio_in(said["sample_aspect_ratio"]);
  const double width = std::round(number_in(said["width"]) * (aspect > 0 ? aspect : 1));
  const double height = number_in(said["height"]);
  if (!(width >= 1 && height >= 1 && width * height <= most_pixels &&
        std::max(width, height) <= 16'384))
    throw Failure(fmt::format("it is {} by {}, but a video may have at most {} pixels", width,
                              height, most_pixels));
  const bool is_sideways = std::lround(number_in(said["rotation"]) / 90) % 2 != 0;
  return {static_cast<int>(is_sideways ? height : width),
          static_cast<int>(is_sideways ? width : height)};
}

/// How many pictures its first packets give.
std::size_t pictures_in(const std::string& path, std::size_t packets,
                        const std::function<bool()>& cancelled) {
  std::size_t count = 0;
  ask(path, "V:0", "frame=width", cancelled,
      [&](const std::string& key, const std::string&) { count += key == "width" ? 1 : 0; },
      {"-read_intervals", fmt::format("%+#{}", packets)});
  return count;
}

}  // namespace

std::vector<std::string> reading_only(const std::string& path) {
  return {"-protocol_whitelist",
          "file",
          "-format_whitelist",
          "mov,matroska,avi,mpegts,mpeg,ogg,flv,gif,apng,asf,mxf",
          "-i",
          "file:" + path};
}

std::string video_program(const std::string& name) {
  const std::optional<std::string> program = output::find_program(name);
  if (!program) throw Failure(fmt::format("video needs {}, which is not on the PATH", name));
  return *program;
}

ClipFacts probe_clip(const std::string& path, const std::function<bool()>& cancelled) {
  ClipFacts facts{path};
  std::map<std::string, std::string> said;
  bool has_all_times = true;
  std::int64_t last_length = 0;
  // A clip that was cut without encoding may open with frames that need others, which are gone.
  // Those come before its first key frame, or just after it.
  constexpr std::size_t most_after_key = 20;
  std::size_t opening_packets = 0, opening_frames = 0, after_key = 0;
  bool may_open_badly = false;
  // A packet's flags come after its other keys.
  const auto add_packet = [&](const std::string& flags) {
    has_all_times = has_all_times && said["pts"] != "N/A";
    const std::int64_t time = std::strtoll(said["pts"].c_str(), nullptr, 10);
    if (flags.starts_with('K')) facts.keys.push_back(time);
    if (!facts.keys.empty()) ++after_key;
    if (after_key <= most_after_key) ++opening_packets;
    if (flags.find('D') != std::string::npos) return;  // An edit has cut it out.
    if (after_key <= most_after_key) {
      ++opening_frames;
      if (!has_all_times || facts.keys.empty() || time < facts.keys[0]) may_open_badly = true;
    }
    if (facts.times.empty() || time >= facts.end) {
      facts.end = time;
      last_length = std::strtoll(said["duration"].c_str(), nullptr, 10);
    }
    facts.times.push_back(time);
    if (facts.times.size() > most_frames)
      throw Failure(fmt::format("it has more than {} frames", most_frames));
  };
  const std::string complaints =
      ask(path, "V:0",
          "packet=pts,duration,flags:stream=codec_name,width,height,sample_aspect_ratio,time_base,"
          "start_time,r_frame_rate,color_space,color_transfer,color_primaries"
          ":stream_tags=alpha_mode:stream_side_data_list:format=format_name",
          cancelled, [&](const std::string& key, const std::string& value) {
            if (key == "flags") return add_packet(value);
            said[key] = value;
          });
  for (const char* sign : {"partial file", "prematurely"}) {
    if (complaints.find(sign) != std::string::npos) throw Failure("it is cut short");
  }
  facts.tick = ratio_in(said["time_base"]);
  if (facts.times.empty() || facts.tick == 0) throw Failure("it has no pictures");
  std::ranges::sort(facts.times);
  if (may_open_badly && !facts.keys.empty()) {
    const std::size_t shown = pictures_in(path, opening_packets, cancelled);
    if (shown > 0 && shown < opening_frames)
      facts.times.erase(facts.times.begin(),
                        facts.times.begin() + static_cast<std::ptrdiff_t>(opening_frames - shown));
  }
  const double rate = ratio_in(said["r_frame_rate"]) > 0 ? ratio_in(said["r_frame_rate"]) : 25;
  if (!has_all_times) {
    constexpr std::int64_t ticks_in_frame = 1000;
    facts.tick = 1 / (rate * ticks_in_frame);
    // Its sound is on the same clock, which need not start at 0.
    const std::int64_t first = std::llround(number_in(said["start_time"]) / facts.tick);
    for (std::int64_t at = 0; at < std::ssize(facts.times); ++at)
      facts.end = facts.times[at] = first + at * ticks_in_frame;
    last_length = 0;
  }
  facts.end += last_length > 0 ? last_length
                               : std::max<std::int64_t>(std::llround(1 / (rate * facts.tick)), 1);
  if (!has_all_times ||
      !(said["format_name"].starts_with("mov") || said["format_name"].starts_with("matroska")))
    facts.keys.clear();
  std::ranges::sort(facts.keys);
  facts.size = upright_size(said);
  if (said["TAG:alpha_mode"] == "1" || said["TAG:ALPHA_MODE"] == "1")
    facts.decoder = said["codec_name"] == "vp9"   ? "libvpx-vp9"
                    : said["codec_name"] == "vp8" ? "libvpx"
                                                  : "";
  facts.names_its_colours = said["color_space"] != "unknown";
  facts.is_hdr = lang::is_one_of(said["color_transfer"], "arib-std-b67 smpte2084");
  facts.primaries = said["color_primaries"];
  return facts;
}

bool has_sound(const std::string& path, const std::function<bool()>& cancelled) {
  bool found = false;
  ask(path, "a:0", "stream=index", cancelled,
      [&](const std::string&, const std::string&) { found = true; });
  return found;
}

}  // namespace appl
