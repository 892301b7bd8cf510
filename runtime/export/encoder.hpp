#pragma once

#include <appl/export.hpp>
#include <set>

namespace appl::output {

using Bytes = std::vector<std::uint8_t>;

/// One format. Destroying an encoder that has not finished removes all that it wrote.
class Encoder {
public:
  virtual ~Encoder() = default;

  struct Keeps {
    bool pixels = true;  ///< If not, nothing is drawn for it, and `write` is given no bytes.
    bool sound = false;
  };
  [[nodiscard]] virtual Keeps keeps() const { return {}; }

  /// Whether the frame's picture is not needed after all. Called on the caller's thread.
  virtual bool skips(const Frame& /*frame*/) { return false; }
  /// Called for every frame, on the caller's thread.
  virtual void hear(const Frame& /*frame*/) {}
  /// The work on a frame that needs no other frame. Called from several threads at once.
  virtual void encode(const Image& /*image*/, Bytes& /*bytes*/) const {}
  /// Called for one frame at a time, in order.
  virtual void write(const Frame& frame, const Bytes& bytes) = 0;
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

/// A pixel's colour as it was before it was multiplied by its alpha.
inline std::uint32_t unpremultiplied(std::uint32_t pixel) {
  const std::uint32_t alpha = pixel >> 24;
  if (alpha == 0 || alpha == 255) return pixel;
  const auto channel = [&](int shift) {
    return std::min(255U, ((pixel >> shift & 255U) * 255 + alpha / 2) / alpha) << shift;
  };
  return alpha << 24 | channel(16) | channel(8) | channel(0);
}

}  // namespace appl::output
