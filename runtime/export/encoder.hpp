#pragma once

#include <appl/export.hpp>

namespace appl::output {

using Bytes = std::vector<std::uint8_t>;

/// One format. Destroying an encoder that has not finished removes all that it wrote.
class Encoder {
public:
  virtual ~Encoder() = default;

  /// The work on a frame that needs no other frame. Called from several threads at once.
  virtual void encode(const Image& image, Bytes& bytes) const = 0;
  /// Called for one frame at a time, in order.
  virtual void write(const Frame& frame, const Bytes& bytes) = 0;
  virtual void finish() = 0;
};

std::unique_ptr<Encoder> make_mp4_encoder(const ExportOptions& options);
std::unique_ptr<Encoder> make_gif_encoder(const ExportOptions& options);
/// One file, or one for each frame if the name has a place for its number.
std::unique_ptr<Encoder> make_png_encoder(const ExportOptions& options);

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
