#pragma once

#include <appl/host.hpp>
#include <appl/render.hpp>
#include <functional>

namespace appl {

enum class FilmFormat : std::uint8_t { Mp4, Gif, PngSequence, Png, Null };
enum class Quality : std::uint8_t { Draft, Normal, Best };

/// The format that a file's name asks for. Throws Failure if it asks for none.
FilmFormat format_for(const std::string& path);

struct ExportOptions {
  std::string path{};
  FilmFormat format = FilmFormat::Null;
  Quality quality = Quality::Normal;
  DrawOptions draw{};
  int threads = 1;
  std::function<void(const std::string&)> notice = [](const std::string&) {};
  /// Asked from any thread while waiting for an encoder.
  std::function<bool()> cancelled = [] { return false; };
};

/// Draws and encodes frames on worker threads. Nothing appears under the output's name until
/// `finish` succeeds, and destroying the writer before that leaves no trace. Methods throw Failure.
class FilmWriter {
public:
  /// Seconds, summed over the threads.
  struct Times {
    double drawing = 0;
    double encoding = 0;
    double writing = 0;
  };

  /// Checks at once that the output can be written, and that its encoder is there.
  explicit FilmWriter(ExportOptions options);
  ~FilmWriter();
  FilmWriter(const FilmWriter&) = delete;
  FilmWriter& operator=(const FilmWriter&) = delete;

  /// Waits while the workers are behind, so that memory stays bounded.
  void add(std::shared_ptr<const Frame> frame);
  Times finish();

private:
  class Pipeline;
  std::unique_ptr<Pipeline> pipeline_;
};

}  // namespace appl
