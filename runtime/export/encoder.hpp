#pragma once

#include <appl/export.hpp>
#include <set>

#include "runtime/export/png/pixels.hpp"

namespace appl::output {

/// One format. Destroying an encoder that has not finished removes all that it wrote.
class Encoder {
public:
  virtual ~Encoder() = default;

  /// If not, nothing is drawn for it, and `write` is given no bytes.
  [[nodiscard]] virtual bool needs_pixels() const { return true; }

  using Draw = std::function<void(const std::shared_ptr<const Frame>&)>;
  /// Has those of the frames drawn that it needs, in order, but perhaps later. Called on the
  /// caller's thread.
  virtual void take(const std::shared_ptr<const Frame>& frame, const Draw& draw) { draw(frame); }
  /// Called there after the last.
  virtual void take_no_more(const Draw& /*draw*/) {}
  /// Called for every frame, on the caller's thread.
  virtual void hear(const Frame& /*frame*/) {}
  /// The work on a frame that needs no other frame. Called from several threads at once.
  virtual void encode(const Image& /*image*/, Bytes& /*bytes*/) const {}
  /// Called for one frame at a time, in order.
  virtual void write(const Frame& frame, const Bytes& bytes) = 0;
  /// Called before `finish` if the last frame was the last of the whole film.
  virtual void expect_no_more() {}
  virtual void finish() = 0;
};

std::unique_ptr<Encoder> make_video_encoder(const ExportOptions& options);
std::unique_ptr<Encoder> make_gif_encoder(const ExportOptions& options);
std::unique_ptr<Encoder> make_raw_encoder(const ExportOptions& options);
std::unique_ptr<Encoder> make_sheet_encoder(const ExportOptions& options);
std::unique_ptr<Encoder> make_stills_encoder(const ExportOptions& options);
std::unique_ptr<Encoder> make_animation_encoder(const ExportOptions& options);
std::unique_ptr<Encoder> make_wav_encoder(const ExportOptions& options);
std::unique_ptr<Encoder> make_captions_encoder(const ExportOptions& options);

/// Warns of what a format has left out or changed, if anything.
void report_losses(const std::set<std::string>& losses, const ExportOptions& options);

}  // namespace appl::output
