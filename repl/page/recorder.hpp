#pragma once

#include <functional>
#include <set>

#include "page/pack.hpp"
#include "unwritten_files.hpp"

namespace appl::page {

/// What only the machine that makes a page can do for it.
struct Workshop {
  Host& host;
  /// The script's own name there, which its files are beside.
  std::string script_path;
  std::function<std::string(const Sound& sound, bool lossless)> encode_sound;
  std::function<std::string(const Bitmap& frame)> encode_frame;
  /// Whole fonts, for a name such as "Inter bold": its own, and those that stand in for the
  /// characters that it lacks. If `must_exist`, none for a family that is not there.
  std::function<std::vector<Typeface>(const std::string& name, const std::u32string& characters,
                                      bool must_exist)>
      find_typefaces;
};

/// A host that keeps each answer of another in a pack. Nothing is written to a file.
class Recorder : public Host {
public:
  Recorder(const Workshop& workshop, Pack& pack) : workshop_(workshop), pack_(pack) {
    sources = pack.script.text;
  }

  void print(std::string_view line) override { workshop_.host.print(line); }
  Script read_script(const std::string& name, const std::string& using_script) override;
  std::string read_data(const std::string& name, const std::string& script) override;
  void write_data(const std::string& name, const std::string& script,
                  std::string_view content) override;
  void remove_data(const std::string& name, const std::string& script) override;
  std::vector<std::string> list_folder(const std::string& name, const std::string& script) override;
  TextOutline shape_text(const TextRequest& request) override;
  std::shared_ptr<const Bitmap> decode_image(const std::string& file_content) override;
  std::shared_ptr<const Bitmap> raw_image(const std::shared_ptr<const Bitmap>& image,
                                          bool is_opaque) override {
    return workshop_.host.raw_image(image, is_opaque);
  }
  std::shared_ptr<const Sound> decode_sound(const std::string& file_content) override;
  std::shared_ptr<Clip> open_clip(const std::string& file) override;
  void stamp(Bitmap& plate, std::span<const Node> nodes, const Transform& to_pixels) override {
    workshop_.host.stamp(plate, nodes, to_pixels);
  }
  void repaint(Bitmap& plate, const Shader& shader, const Transform& to_places) override {
    workshop_.host.repaint(plate, shader, to_places);
  }
  Artwork import_svg(const SvgRequest& request) override;
  std::shared_ptr<const Formula> typeset_formula(const FormulaRequest& request) override;
  void expect_formula(const std::string& text, bool is_sure) override;
  bool interrupted() override { return workshop_.host.interrupted(); }
  bool interrupted_in_word(std::int64_t count) override {
    return workshop_.host.interrupted_in_word(count);
  }

  /// For a film that may take another course: the rest of each video, and each picture, sound and
  /// table that the script names in its own folder.
  void keep_what_may_be_needed();
  /// Comes last.
  void leave_out_private_notes();

  std::string sources;               ///< The text of every script.
  std::set<std::string> quoted;      ///< The texts in those.
  std::set<std::string> fonts;       ///< Those that have been asked for.
  std::int64_t fresh_questions = 0;  ///< For files and formulas, which a page cannot find itself.
  bool has_left_out_text = false;

private:
  class KeptClip;
  std::string keep_sound(const std::string& content, const Sound& sound);
  void keep_named_file(const std::string& name);
  void count_answer(std::size_t bytes);

  const Workshop& workshop_;
  Pack& pack_;
  std::size_t bytes_ = 0;
  std::set<std::string> script_keys_{pack_.script.name};
  cli::UnwrittenFiles written_;
  std::set<std::string> texts_;
  std::set<FormulaRequest> formulas_;
  std::map<std::string, std::shared_ptr<const Path>> glyphs_;
  std::map<std::string, std::string> bare_images_;  ///< By the files that they came from.
  std::map<std::string, std::shared_ptr<Clip>> clips_;
};

}  // namespace appl::page
