#pragma once

#include <appl/host.hpp>
#include <appl/render.hpp>
#include <functional>
#include <map>

namespace appl {

/// docs/formats.md says what each keeps.
enum class FilmFormat : std::uint8_t {
  Mp4,
  WebM,
  ProRes,
  Apng,
  Gif,
  Raw,
  Sheet,
  Png,
  Pdf,
  Svg,  ///< The last frame, or each one if the name has a place for its number.
  AnimatedSvg,
  Lottie,
  Wav,
  Srt,
  WebVtt,
  Null,
  Page,  ///< It holds the script and not its frames, so only the appl program writes it.
};
enum class Quality : std::uint8_t { Draft, Normal, Best };

/// What a format can do.
struct FormatFacts {
  enum class Holds : std::uint8_t { Film, Still, Other };

  FilmFormat format;
  std::string_view name;
  std::string_view ending;  ///< Empty if a name's ending does not pick it.
  Holds holds;              ///< Numbered stills make a film.
  bool alpha = false;
  bool sound = false;
  bool shards = false;  ///< Its parts can be made apart, and joined.
};

const FormatFacts& facts_of(FilmFormat format);
/// Those of the formats that pass the test, such as ".mp4, .webm".
std::string endings_of(const std::function<bool(const FormatFacts&)>& test = {});

/// The format that a file's name asks for. Throws Failure if it asks for none.
FilmFormat format_for(const std::string& path);

/// Whether it has a place for a frame's number, as in out/%04d.png.
bool is_numbered(const std::string& path);

/// The files that such a name stands for, and that are there now.
std::vector<std::string> numbered_files(const std::string& path);

/// Whether writing to this output could replace an existing file, by its name or by a link.
bool would_replace(const std::string& output, const std::string& file);
/// Whether it would replace any.
bool would_replace_any(const std::string& output);

/// One part of a film that is rendered in several.
struct Shard {
  int number = 1;
  int count = 1;
  std::int64_t first_frame = 1;  ///< Of this part.
  std::int64_t last_frame = 1;
  /// What all parts must have in common, by a name for messages. Neither holds a semicolon.
  std::map<std::string, std::string> identity{};
};

struct ExportOptions {
  std::string path{};
  FilmFormat format = FilmFormat::Null;
  Quality quality = Quality::Normal;
  DrawOptions draw{};
  int threads = 1;
  /// Numbered files that a writer with the same `build` has made of the same frames are kept.
  bool resume = false;
  std::string build{};
  /// A folder in which an MP4's segments are kept for writers with the same `build`. With none, the
  /// file is just the same.
  std::string cache{};
  std::uintmax_t most_cached_bytes = std::uintmax_t{2} << 30;
  /// For a video. The first part holds the sound of all, so it may be given frames past its last.
  std::optional<Shard> shard{};
  /// For the labels of a contact sheet, which has none without it.
  std::function<TextOutline(const TextRequest&)> shape_text{};
  std::function<void(const std::string&)> notice = [](const std::string&) {};
  /// Told what the format cannot hold.
  std::function<void(const std::string&)> warn = [](const std::string&) {};
  /// Asked from any thread while waiting for an encoder.
  std::function<bool()> cancelled = [] { return false; };
};

/// Draws and encodes frames on worker threads. Nothing appears under the output's name until
/// `finish` succeeds, and destroying the writer before that leaves no trace, except that numbered
/// files which replace nothing appear as they are made. Methods throw Failure.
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

  /// Whether the film ends with the last frame given, or goes on in other ranges or shards. At its
  /// end, sound fades in place of clicking, and numbered files that APPL wrote for later frames go.
  enum class Ending : std::uint8_t { OfFilm, OfPart };
  Times finish(Ending ending = Ending::OfPart);

private:
  class Pipeline;
  std::unique_ptr<Pipeline> pipeline_;
};

/// Joins a video's shards, given in any order, without encoding again. Of the options it uses the
/// path and `cancelled`. Throws Failure unless they are just the parts of one film.
void join_shards(const std::vector<std::string>& parts, const ExportOptions& options);

}  // namespace appl
