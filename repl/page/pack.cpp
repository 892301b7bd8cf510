#include "page/pack.hpp"

#include <fmt/format.h>

#include <appl/digest.hpp>
#include <appl/files.hpp>
#include <filesystem>

#include "packer.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/host/media/animations.hpp"
#include "runtime/host/media/images.hpp"

namespace appl::cli {

// clang-format off
void each_field(auto& take, Point& it) { take(it.x, it.y); }
void each_field(auto& take, Box& it) { take(it.low, it.high); }
void each_field(auto& take, Transform& it) { take(it.xx, it.yx, it.xy, it.yy, it.dx, it.dy); }
void each_field(auto& take, Path& it) { take(it.verbs, it.points); }
void each_field(auto& take, Colour& it) { take(it.red, it.green, it.blue, it.alpha); }
void each_field(auto& take, Gradient& it) { take(it.colours, it.angle, it.radial, it.stops, it.placing, it.focus, it.spread); }
void each_field(auto& take, Paint& it) { take(it.colour, it.gradient); }
void each_field(auto& take, Pen& it) { take(it.cap, it.join, it.miter_limit, it.dashes, it.dash_offset, it.nib); }
void each_field(auto& take, Effects& it) {
  take(it.blend, it.blur, it.tiled, it.by_luminance, it.isolated, it.blur_angle, it.blur_across);
}
void each_field(auto& take, Node& it) {
  take(it.opacity, it.is_group, it.even_odd, it.sharp, it.path, it.radius, it.fill, it.stroke, it.thickness, it.pen, it.image);
}
void each_field(auto& take, Artwork::Shadow& it) { take(it.colour, it.offset, it.blur); }
void each_field(auto& take, Artwork::Part& it) {
  take(it.look, it.name, it.members, it.clip, it.matte, it.effects, it.shadow, it.outline, it.fill_ink, it.stroke_ink);
}
void each_field(auto& take, Artwork& it) { take(it.whole, it.unsupported); }
void each_field(auto& take, TextRequest& it) {
  take(it.text, it.font, it.align, it.wrap, it.line_spacing, it.letter_spacing, it.features, it.markup, it.maths, it.preamble, it.emoji);
}
void each_field(auto& take, TextOutline::Letter& it) { take(it.text, it.path, it.line, it.colour, it.opacity, it.left, it.advance, it.image); }
void each_field(auto& take, TextOutline::Patch& it) { take(it.path, it.colour, it.behind); }
void each_field(auto& take, TextOutline& it) { take(it.box, it.text, it.letters, it.patches, it.baseline); }
void each_field(auto& take, FormulaRequest& it) { take(it.tex, it.preamble); }
void each_field(auto& take, Symbol::Term& it) { take(it.name, it.number); }
void each_field(auto& take, Symbol& it) { take(it.name, it.sign, it.level, it.size, it.is_relation, it.terms, it.colour); }
void each_field(auto& take, Formula::Glyph& it) { take(it.path, it.origin, it.symbol); }
void each_field(auto& take, Formula& it) { take(it.glyphs, it.width); }
void each_field(auto& take, page::Typeface& it) { take(it.families, it.least_weight, it.most_weight, it.italic, it.bytes); }
void each_field(auto& take, page::StoredText& it) { take(it.request, it.outline, it.places); }
void each_field(auto& take, page::StoredSound& it) { take(it.file, it.length); }
void each_field(auto& take, page::StoredClip& it) { take(it.size, it.starts, it.seconds, it.frames, it.sound); }
void each_field(auto& take, page::Pack& it) {
  take(it.title, it.script, it.options, it.first_frame, it.last_frame, it.length, it.slide_ends, it.transparent, it.files,
       it.folders, it.clips, it.drawings, it.sounds, it.texts, it.formulas, it.typefaces, it.needs_maths);
}
// clang-format on

/// An image in a drawing, or an emoji. A photograph's file is far smaller than its pixels.
void each_field(Packer& take, Bitmap& image) {
  take(image.file);
  if (image.file.empty()) take(image.size, image.pixels);
}

void each_field(Unpacker& take, Bitmap& image) {
  if (const auto file = take.next<std::string>(); !file.empty()) {
    image = *decode_image_file(file, [](const std::string&) {});
    return;
  }
  take(image.size, image.pixels);
  if (image.size.width < 1 || image.size.height < 1 ||
      std::ssize(image.pixels) != std::int64_t{image.size.width} * image.size.height)
    throw std::out_of_range("an image lacks pixels");
  complete_image(image);
}

}  // namespace appl::cli

namespace appl::page {
namespace {

/// It goes up with each change to the fields above. A page holds the player that reads it.
constexpr std::string_view heading = "appl-page 1\n";
constexpr std::string_view stand_in_mark = "appl stand-in ";

}  // namespace

std::string key_of(const std::string& name, const std::string& script) {
  std::string path = std::filesystem::path(beside(script, name)).lexically_normal();
  // A page has no home folder, and must not name ours.
  const std::string home = beside("", "~/");
  if (const std::size_t mark = path.find("/~/"); mark != std::string::npos) path.erase(0, mark + 1);
  return path.starts_with(home) && home != "/" ? "~/" + path.substr(home.size()) : path;
}

std::string stand_in_for(const std::string& content) {
  return content.starts_with(stand_in_mark)
             ? content
             : fmt::format("{}{:016x}", stand_in_mark, detail::digest_of(content));
}

std::string key_of(const TextRequest& request) {
  cli::Packer pack;
  pack(request);
  return pack.bytes;
}

TextOutline outline_of(const StoredText& text) {
  TextOutline outline = text.outline;
  for (std::size_t at = 0; at < outline.letters.size(); ++at) {
    std::shared_ptr<const Path>& path = outline.letters[at].path;
    path = transformed(*path, shift_by(text.places.at(at)));
    append(outline.path, *path);
  }
  return outline;
}

std::string to_bytes(const Pack& pack) {
  cli::Packer packer{};
  packer.bytes = heading;
  packer(pack);
  return std::move(packer.bytes);
}

Pack pack_from(std::string_view bytes) {
  if (!bytes.starts_with(heading))
    throw Failure("this page was made by another release of APPL; render it again");
  try {
    return cli::Unpacker(bytes.substr(heading.size())).next<Pack>();
  } catch (const std::out_of_range&) {
    throw Failure("this page is damaged");
  }
}

}  // namespace appl::page
