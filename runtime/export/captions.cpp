// SRT and WebVTT.
#include <fmt/format.h>

#include <cmath>
#include <sstream>

#include "runtime/export/encoder.hpp"
#include "runtime/host/files/staging.hpp"

namespace appl::output {
namespace {

/// SRT has no escapes, so an invisible word joiner breaks up whatever would be read as markup.
std::string escaped(const std::string& line, bool web) {
  constexpr std::string_view joiner = "\u2060";
  std::string text;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char letter = line[at];
    const char next = line[at + 1];
    text += !web            ? std::string(1, letter)
            : letter == '<' ? "&lt;"
            : letter == '>' ? "&gt;"
            : letter == '&' ? "&amp;"
                            : std::string(1, letter);
    const bool opens_tag =
        letter == '<' && (next != ' ' || line.find('>', at) != std::string::npos);
    if (!web && (opens_tag || (letter == '{' && next == '\\') || (letter == '-' && next == '>')))
      text += joiner;
  }
  return text;
}

/// A blank line would end the caption.
std::string lines_of(std::string text, bool web) {
  std::ranges::replace(text, '\r', '\n');
  std::string lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    if (line.find_first_not_of(" \t") != std::string::npos) lines += escaped(line, web) + "\n";
  }
  return lines;
}

class CaptionsEncoder : public Encoder {
public:
  explicit CaptionsEncoder(const ExportOptions& options)
      : options_(options), staging_(options.path), staged_(staging_.stage(options.path)) {}

  [[nodiscard]] bool needs_pixels() const override { return false; }

  /// A caption is in every frame that it shows in, and a later one may know its end.
  void write(const Frame& frame, const Bytes& /*bytes*/) override {
    if (!start_) start_ = static_cast<double>(frame.number - 1) / frame.rate;
    end_ = static_cast<double>(frame.number) / frame.rate;
    for (const Caption& caption : frame.captions) {
      const auto [known, added] =
          places_.try_emplace({caption.begins, caption.text}, captions_.size());
      added ? captions_.push_back(caption) : void(captions_[known->second] = caption);
    }
  }

  void finish() override {
    const bool web = options_.format == FilmFormat::WebVtt;
    const auto time = [&](double seconds) {
      const std::int64_t ms = std::llround(1000 * (std::clamp(seconds, *start_, end_) - *start_));
      return fmt::format("{:02}:{:02}:{:02}{}{:03}", ms / 3'600'000, ms / 60'000 % 60,
                         ms / 1000 % 60, web ? '.' : ',', ms % 1000);
    };
    std::ranges::stable_sort(captions_, {}, &Caption::begins);
    std::string text = web ? "WEBVTT\n\n" : "";
    int count = 0;
    for (const auto& [words, begins, ends] : captions_) {
      if (const std::string lines = lines_of(words, web);
          !lines.empty() && time(begins) != time(ends))
        text += fmt::format("{}\n{} --> {}\n{}\n", ++count, time(begins), time(ends), lines);
    }
    if (count == 0) options_.notice("the film has no CAPTION, so the file has none");
    staging_.append(staged_, text);
    staging_.publish();
  }

private:
  const ExportOptions& options_;
  Staging staging_;
  std::filesystem::path staged_;
  std::optional<double> start_;
  double end_ = 0;
  std::vector<Caption> captions_;
  std::map<std::pair<double, std::string>, std::size_t> places_;
};

}  // namespace

std::unique_ptr<Encoder> make_captions_encoder(const ExportOptions& options) {
  return std::make_unique<CaptionsEncoder>(options);
}

}  // namespace appl::output
