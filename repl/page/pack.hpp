#pragma once

#include <appl/engine.hpp>
#include <map>

/// A page runs the script itself, and is given beforehand all that the script asks of its host.
namespace appl::page {

/// One font's file, and the names that it answers to.
struct Typeface {
  std::vector<std::string> families;  ///< In lower case.
  int least_weight = 400;             ///< They differ if the font is variable.
  int most_weight = 400;
  bool italic = false;
  std::string file{};  ///< Its name, for one that is fetched when it is first needed.
  std::string bytes{};
};

/// Each letter's path is as if it stood at 0,0, so that all letters of one shape share it.
struct StoredText {
  TextRequest request;
  TextOutline outline;
  std::vector<Point> places{};
};

struct StoredSound {
  std::string file;  ///< In a form that browsers decode.
  std::int64_t length = 0;
};

struct StoredClip {
  CanvasSize size{};
  std::vector<double> starts{};
  double seconds = 0;
  std::map<std::uint32_t, std::string> frames{};  ///< Each a JPEG or a PNG.
  std::string sound{};                            ///< Its stand-in, if it has any.
};

struct Pack {
  std::string title{};
  Script script{};
  Options options{};
  std::int64_t first_frame = 1;
  std::optional<std::int64_t> last_frame{};  ///< If it is to stop before the script does.
  /// Of the run that it was made from, or 0 if that did not reach the end.
  std::int64_t length = 0;
  std::vector<std::int64_t> slide_ends{};
  bool transparent = false;

  /// By `key_of`. A drawing's or a sound's file has given way to a short stand-in, since the file
  /// may say who made it, and where.
  std::map<std::string, std::string> files{};
  std::map<std::string, std::vector<std::string>> folders{};
  std::map<std::string, StoredClip> clips{};
  /// By their stand-ins.
  std::map<std::string, Artwork> drawings{};
  std::map<std::string, StoredSound> sounds{};

  std::vector<StoredText> texts{};
  std::vector<std::pair<FormulaRequest, std::shared_ptr<const Formula>>> formulas{};
  std::vector<Typeface> typefaces{};
  /// Whether the page may come to a formula that is not among those.
  bool needs_maths = false;
};

/// What a file is called in a pack: its path from the film's own script.
std::string key_of(const std::string& name, const std::string& script);
/// The same for a file's content and for its stand-in.
std::string stand_in_for(const std::string& content);
/// Equal for equal requests.
std::string key_of(const TextRequest& request);
TextOutline outline_of(const StoredText& text);

std::string to_bytes(const Pack& pack);
/// Throws Failure.
Pack pack_from(std::string_view bytes);

}  // namespace appl::page
