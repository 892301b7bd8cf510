#pragma once

#include <appl/artwork.hpp>
#include <appl/clip.hpp>
#include <appl/errand.hpp>
#include <appl/formula.hpp>
#include <appl/result.hpp>
#include <stdexcept>
#include <string>
#include <string_view>

namespace appl {

struct Script {
  std::string name;  ///< What messages call it, and what its USEs are relative to.
  std::string text;
  std::string identity{};  ///< Equal for all names of one file, so that it loads once.
  int first_line = 1;      ///< What messages call its first line.
};

struct TextRequest {
  std::string text;
  std::string font;
  double align = 0.5;  ///< Of its lines: 0 left, 0.5 centred, 1 right.
  double wrap = 0;     ///< The longest line, in font sizes, or 0.
  double line_spacing = 1;
  double letter_spacing = 0;  ///< In font sizes.
  std::string features{};     ///< OpenType's, such as "tnum".
  bool markup = false;        ///< The text is in Pango's markup.
  bool maths = false;         ///< What it has between dollar signs is TeX.
  std::string preamble{};     ///< For that.
  bool emoji = false;         ///< They may be images in colour.

  bool operator==(const TextRequest&) const = default;
};

/// Shaped text at a font size of 1.
struct TextOutline {
  /// What is drawn as one: a character with its accents, or a ligature. Spaces are letters too.
  struct Letter {
    std::string text;
    std::shared_ptr<const Path> path;
    int line = 0;
    std::optional<Colour> colour{};  ///< From markup.
    float opacity = 1;               ///< Likewise.
    double left = 0;                 ///< Where the pen is as it starts.
    double advance = 0;
    std::shared_ptr<const Bitmap> image{};  ///< For an emoji, whose path is then its box.
  };

  /// What markup adds in a colour of its own: backgrounds, and lines along the letters.
  struct Patch {
    std::shared_ptr<const Path> path;
    Colour colour;
    bool behind = false;
  };

  Path path;
  Box box;                        ///< Its lines' extent, whatever their ink.
  std::string text{};             ///< Without its markup.
  std::vector<Letter> letters{};  ///< In the order of reading.
  std::vector<Patch> patches{};
  double baseline = 0;  ///< Of its first line.
};

/// All that an engine needs from the world. This one grants nothing. Methods may throw Failure.
class Host {
public:
  virtual ~Host() = default;

  virtual void print(std::string_view /*line*/) {}
  virtual Script read_script(const std::string& name, const std::string& /*using_script*/) {
    throw Failure("this host lets no script read " + name);
  }
  /// For data, images and SAVE. The name is relative to the script's.
  virtual std::string read_data(const std::string& name, const std::string& /*script*/) {
    throw Failure("this host lets no script read " + name);
  }
  virtual void write_data(const std::string& name, const std::string& /*script*/,
                          std::string_view /*content*/) {
    throw Failure("this host lets no script write " + name);
  }
  virtual void remove_data(const std::string& name, const std::string& /*script*/) {
    throw Failure("this host lets no script remove " + name);
  }
  /// The names in a folder, in order. Those of folders end in a slash.
  virtual std::vector<std::string> list_folder(const std::string& name,
                                               const std::string& /*script*/) {
    throw Failure("this host lets no script list " + name);
  }
  /// These start errands. A host that has no threads to spare may write at once.
  virtual void write_later(const std::string& name, const std::string& script, Pieces content) {
    write_data(name, script, joined(content));
  }
  virtual void render_later(const std::string& name, const std::string& /*script*/,
                            FilmOrder /*order*/) {
    throw Failure("this host cannot export " + name + "; appl render can");
  }
  /// Waits up to so many seconds for one to end.
  virtual ErrandState errand(const std::string& /*name*/, const std::string& /*script*/,
                             double /*seconds*/) {
    return {};
  }
  virtual void cancel_errand(const std::string& /*name*/, const std::string& /*script*/) {}
  virtual TextOutline shape_text(const TextRequest& /*request*/) {
    throw Failure("this host cannot shape text; a StandardHost can");
  }
  virtual std::shared_ptr<const Bitmap> decode_image(const std::string& /*file_content*/) {
    throw Failure("this host cannot decode images; a StandardHost can");
  }
  /// For a texture of glTF: an image from `decode_image` as its file holds it, with no heed of
  /// Exif, profile or gamma. If it is to be opaque, even its clear pixels have their colours.
  virtual std::shared_ptr<const Bitmap> raw_image(const std::shared_ptr<const Bitmap>& image,
                                                  bool /*is_opaque*/) {
    return image;
  }
  virtual std::shared_ptr<const Sound> decode_sound(const std::string& /*file_content*/) {
    throw Failure("this host cannot decode sound; a StandardHost can");
  }
  /// The file is named as for `read_data`, with no script.
  virtual std::shared_ptr<Clip> open_clip(const std::string& /*file*/) {
    throw Failure("this host cannot play video; a StandardHost can");
  }
  /// Draws nodes on the deep pixels of a plate, each with its blend.
  virtual void stamp(Bitmap& /*plate*/, std::span<const Node> /*nodes*/,
                     const Transform& /*to_pixels*/) {
    throw Failure(
        "this host cannot draw on plates; a StandardHost can, as can one with its own Host::stamp");
  }
  /// Puts those pixels through a shader.
  virtual void repaint(Bitmap& /*plate*/, const Shader& /*shader*/,
                       const Transform& /*to_places*/) {
    throw Failure(
        "this host cannot repaint plates; a StandardHost can, as can one with its own "
        "Host::repaint");
  }
  /// Centred, with its viewBox 2 high.
  virtual Artwork import_svg(const SvgRequest& /*request*/) {
    throw Failure("this host cannot import SVG; a StandardHost can");
  }
  virtual std::shared_ptr<const Formula> typeset_formula(const FormulaRequest& /*request*/) {
    throw Failure("this host cannot typeset formulas; a StandardHost can");
  }
  /// Tells of a text that will be asked for as a formula, or, if that is not sure, of one that a
  /// script holds. A host can then set many in one run of TeX.
  virtual void expect_formula(const std::string& /*text*/, bool /*is_sure*/) {}
  /// Asked now and then during code that cannot be put aside, such as an attribute's.
  virtual bool interrupted() { return false; }
  /// The same, but asked before every built-in word and all through slow ones, so it must be quick.
  /// It is told how many such words have begun since the host called the engine.
  virtual bool interrupted_in_word(std::int64_t /*count*/) { return false; }
};

}  // namespace appl
