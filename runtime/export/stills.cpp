// PNG, SVG and PDF: one file, or one for each frame if the name has a place for its number.
#include <fmt/format.h>

#include <fstream>

#include "runtime/export/encoder.hpp"
#include "runtime/export/naming.hpp"
#include "runtime/export/own_frames.hpp"
#include "runtime/export/png/png.hpp"
#include "runtime/export/vector/formats.hpp"
#include "runtime/host/files/staging.hpp"
#include "runtime/render/pdf.hpp"

namespace appl::output {
namespace {

class StillsEncoder : public Encoder {
public:
  explicit StillsEncoder(const ExportOptions& options)
      : options_(options), numbered_(NumberedName::parse(options.path)), staging_(options.path) {
    if (!numbered_) single_ = staging_.stage(options.path);
  }

  [[nodiscard]] bool needs_pixels() const override { return options_.format == FilmFormat::Png; }

  void take(const std::shared_ptr<const Frame>& frame, const Draw& draw) override {
    last_ = frame->number;
    if (is_there_already(*frame)) {
      ++kept_;
    } else {
      draw(frame);
    }
  }

  /// A file that was cut short has no ending.
  [[nodiscard]] bool is_there_already(const Frame& frame) const {
    if (!options_.resume || !numbered_ || options_.format != FilmFormat::Png) return false;
    const Bytes wanted = ending_for(frame);
    Bytes found(wanted.size());
    std::ifstream file(numbered_->with(frame.number), std::ios::binary);
    file.seekg(-std::ssize(found), std::ios::end)
        .read(reinterpret_cast<char*>(found.data()), std::ssize(found));
    return found == wanted;
  }

  void encode(const Image& image, Bytes& bytes) const override {
    bytes = png_body(image, options_.draw.transparent, options_.quality);
  }

  void write(const Frame& frame, const Bytes& bytes) override {
    const std::filesystem::path staged =
        numbered_ ? staging_.stage(numbered_->with(frame.number)) : single_;
    if (options_.format == FilmFormat::Png) {
      staging_.append(staged, bytes);
      staging_.append(staged, numbered_ ? ending_for(frame) : png_ending(""));
    } else if (options_.format == FilmFormat::Pdf) {
      staging_.append(
          staged,
          signed_if_numbered(frame, render::to_pdf(frame, options_.draw.transparent, losses_)));
    } else {
      Timeline timeline(options_.draw.transparent);
      timeline.add(frame);
      staging_.append(staged, signed_if_numbered(frame, to_svg(timeline, losses_)));
    }
    // A file of an earlier render is replaced only when this one is complete, unless it goes on
    // from that.
    std::error_code ignored;
    if (numbered_ &&
        (options_.resume || !std::filesystem::exists(numbered_->with(frame.number), ignored)))
      staging_.publish_newest();
  }

  void expect_no_more() override { film_has_ended_ = true; }

  void finish() override {
    staging_.publish();
    report_losses(losses_, options_);
    if (options_.resume) options_.notice(fmt::format("{} frames were there already", kept_));
    if (numbered_ && film_has_ended_) remove_later_frames();
  }

private:
  /// An editor would take those of an earlier, longer film as part of this one.
  void remove_later_frames() const {
    bool told = false;
    for (const std::int64_t number : numbered_->existing()) {
      const std::string file = numbered_->with(number);
      std::error_code ignored;
      if (number <= last_ ||
          (is_own_frame(file, number, options_.format) && std::filesystem::remove(file, ignored)))
        continue;
      if (!std::exchange(told, true))
        options_.notice(fmt::format(
            "{} is past this film's end, but is not as APPL wrote it, so it is left", file));
    }
  }

  [[nodiscard]] std::string signed_if_numbered(const Frame& frame,
                                               const std::string& content) const {
    return numbered_ ? content + signature_of(content, frame.number, options_.format) : content;
  }

  [[nodiscard]] Bytes ending_for(const Frame& frame) const {
    return png_ending(fmt::format("APPL {} {:016x} {:d}{:d} frame {}", options_.build,
                                  fingerprint(frame), options_.draw.transparent,
                                  options_.draw.cairo_only, frame.number));
  }

  const ExportOptions& options_;
  std::optional<NumberedName> numbered_;
  Staging staging_;
  std::filesystem::path single_;
  std::int64_t last_ = 0;
  std::int64_t kept_ = 0;
  bool film_has_ended_ = false;
  std::set<std::string> losses_;
};

}  // namespace

std::unique_ptr<Encoder> make_stills_encoder(const ExportOptions& options) {
  return std::make_unique<StillsEncoder>(options);
}

}  // namespace appl::output
