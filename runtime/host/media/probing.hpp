#pragma once

#include <appl/frame.hpp>
#include <functional>

/// What ffprobe says of a video file.
namespace appl {

struct ClipFacts {
  std::string path;
  CanvasSize size{};                  ///< Upright, with square pixels.
  double tick = 0;                    ///< The unit of its times, in seconds.
  std::vector<std::int64_t> times{};  ///< Of its frames, as they are shown.
  std::vector<std::int64_t>
      keys{};  ///< Of those that decoding can start at. None if seeking is inexact.
  std::int64_t end = 0;
  std::string decoder{};  ///< If ffmpeg's usual one would lose its alpha.
  bool names_its_colours = false;
  bool is_hdr = false;
  std::string primaries{};
};

/// The arguments that make ffmpeg or ffprobe read that file, and nothing that the file may name.
std::vector<std::string> reading_only(const std::string& path);
/// The path of ffmpeg or ffprobe. Throws Failure.
std::string video_program(const std::string& name);

/// These throw Failure.
ClipFacts probe_clip(const std::string& path, const std::function<bool()>& cancelled);
bool has_sound(const std::string& path, const std::function<bool()>& cancelled);

}  // namespace appl
