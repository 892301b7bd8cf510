#pragma once

#include <appl/frame.hpp>

namespace appl {

/// A video file, whose frames are decoded as they are asked for. Methods may throw Failure.
class Clip {
public:
  virtual ~Clip() = default;

  /// Upright, with square pixels. It is quickest to ask for each after the one before.
  virtual std::shared_ptr<const Bitmap> frame(std::size_t index) = 0;
  /// From the start of its first frame. Null if it has none.
  virtual std::shared_ptr<const Sound> sound() = 0;

  CanvasSize size{};
  /// When each frame starts, in seconds from the first, and as early as the file's rounding allows.
  std::vector<double> starts{};
  double seconds = 0;
};

}  // namespace appl
