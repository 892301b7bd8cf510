#include "runtime/export/formats.hpp"

#include <fmt/format.h>

#include <appl/text.hpp>
#include <filesystem>

namespace appl {
namespace output {
namespace {

struct Discarder : Encoder {
  void write(const Frame& /*frame*/, const Bytes& /*bytes*/) override {}
  void finish() override {}
};

std::unique_ptr<Encoder> make_discarder(const ExportOptions& /*options*/) {
  return std::make_unique<Discarder>();
}

std::unique_ptr<Encoder> refuse_page(const ExportOptions& options) {
  throw Failure(fmt::format("{} would be a page, which only appl render can write", options.path));
}

const std::vector<Format>& formats() {
  using enum FilmFormat;
  using enum FormatFacts::Holds;
  constexpr bool alpha = true;
  constexpr bool sound = true;
  constexpr bool shards = true;
  static const std::vector<Format> all{
      {{Mp4, "MP4", ".mp4", Film, !alpha, sound, shards},
       make_video_encoder,
       {"mp4", "libx264", "aac"}},
      {{WebM, "WebM", ".webm", Film, alpha, sound, shards},
       make_video_encoder,
       {"webm", "libvpx-vp9", "libopus"}},
      {{ProRes, "ProRes", ".mov", Film, alpha, sound, shards},
       make_video_encoder,
       {"mov", "prores_ks", "pcm_s16le"}},
      {{Gif, "GIF", ".gif", Film, alpha}, make_gif_encoder},
      {{Apng, "APNG", ".apng", Film, alpha}, make_video_encoder, {"apng", "apng"}},
      {{Png, "PNG", ".png", Still, alpha}, make_stills_encoder},
      {{AnimatedSvg, "animated SVG", ".svg", Film, alpha}, make_animation_encoder},
      {{Svg, "SVG", "", Still, alpha}, make_stills_encoder},
      {{Pdf, "PDF", ".pdf", Still, alpha}, make_stills_encoder},
      {{Lottie, "Lottie", ".json", Film, alpha}, make_animation_encoder},
      {{Raw, "raw RGBA", "", Film, alpha}, make_raw_encoder},
      {{Sheet, "a contact sheet", "", Other, alpha}, make_sheet_encoder},
      {{Wav, "WAV", ".wav", Other, !alpha, sound}, make_wav_encoder},
      {{Srt, "SubRip", ".srt", Other}, make_captions_encoder},
      {{WebVtt, "WebVTT", ".vtt", Other}, make_captions_encoder},
      {{Page, "a page", ".html", Film}, refuse_page},
      {{Null, "nothing", "", Other}, make_discarder}};
  return all;
}

}  // namespace

const Format& row_of(FilmFormat format) {
  return *std::ranges::find(formats(), format, [](const Format& row) { return row.facts.format; });
}

}  // namespace output

const FormatFacts& facts_of(FilmFormat format) { return output::row_of(format).facts; }

std::string endings_of(const std::function<bool(const FormatFacts&)>& test) {
  std::string endings;
  for (const output::Format& row : output::formats()) {
    if (!row.facts.ending.empty() && (!test || test(row.facts)))
      endings.append(endings.empty() ? "" : ", ").append(row.facts.ending);
  }
  return endings;
}

FilmFormat format_for(const std::string& path) {
  if (path == "-") return FilmFormat::Raw;
  const std::string ending = detail::lower_case(std::filesystem::path(path).extension().string());
  for (const output::Format& row : output::formats()) {
    if (ending.empty() || row.facts.ending != ending) continue;
    return row.facts.format == FilmFormat::AnimatedSvg && is_numbered(path) ? FilmFormat::Svg
                                                                            : row.facts.format;
  }
  throw Failure(fmt::format("the ending of {} names no format; use {}, or frames/%04d.png", path,
                            endings_of()));
}

}  // namespace appl
