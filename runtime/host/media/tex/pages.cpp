#include "runtime/host/media/tex/pages.hpp"

#include <fmt/format.h>

#include <map>

#include "runtime/frame/colour.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/frame/path_data.hpp"
#include "runtime/host/media/svg/values.hpp"
#include "runtime/host/media/svg/xml.hpp"
#include "runtime/host/media/tex/signs.hpp"

namespace appl::tex {
namespace {

constexpr double font_size = 10 * 72 / 72.27;  ///< In dvisvgm's units.
/// A colour that nobody would ask for, which stands for none.
constexpr std::size_t ink_number = 0x010203;
/// With its number added, the colour of a speck that says which phrase the next rule is room for.
constexpr std::size_t phrase_number = 0x030000;
constexpr std::size_t sizes_of_maths = 3;
constexpr std::size_t key_glyphs = count_of_families * sizes_of_maths;

double number_of(const svg::Element& element, std::string_view name) {
  return svg::length_of(element.attribute(name), 0).value_or(0);
}

class PageReader {
public:
  explicit PageReader(const std::string& drawing) : elements_(svg::read_xml(drawing)) {
    for (const svg::Element& element : elements_) {
      const svg::Element* outer = element.parent;
      if (outer && outer->tag == "defs") {
        definitions_[element.attribute("id")] = &element;
      } else if (element.tag == "use" || element.tag == "rect") {
        add(element);
      }
    }
  }

  std::vector<SetGlyph> glyphs;

private:
  static Colour colour_of(const svg::Element* element) {
    while (element && !element->has("fill")) element = element->parent;
    return element ? parse_colour(element->attribute("fill")).value_or(Colour{}) : Colour{};
  }

  void add(const svg::Element& element) {
    const Transform upright{.xx = 1 / font_size, .yy = -1 / font_size};
    const Point at{number_of(element, "x"), number_of(element, "y")};
    SetGlyph glyph{{.origin = upright(at), .symbol = {"rule"}}};
    glyph.symbol.colour = colour_of(&element);
    if (element.tag == "rect") {
      const Point size{number_of(element, "width"), number_of(element, "height")};
      glyph.path = transformed(box_path({at, at + size}), upright);
      return glyphs.push_back(std::move(glyph));
    }
    // One size of a font is drawn, and the others scale it.
    const svg::Element* shape = definition_for(element);
    const Transform scale = svg::transform_of(shape->attribute("transform")).value_or(Transform{});
    if (shape->tag == "use") shape = definition_for(*shape);
    Path outline;
    read_path_data(shape->attribute("d"), outline);
    if (outline.verbs.size() < 2) return;
    glyph.path = transformed(outline, upright * shift_by(at) * scale);
    // An id is like g3-120: a number that the font has in this run only, and the character's.
    const std::string_view id = shape->attribute("id");
    glyph.font = id.substr(0, id.find('-'));
    glyph.code = static_cast<int>(svg::length_of(id.substr(id.find('-') + 1), 0).value_or(0));
    glyph.symbol.name = fmt::format("{}/{}", glyph.code, outline.points.size());
    glyphs.push_back(std::move(glyph));
  }

  [[nodiscard]] const svg::Element* definition_for(const svg::Element& use) const {
    const auto found = definitions_.find(svg::id_in(use.attribute("xlink:href")));
    if (found == definitions_.end()) throw Failure("part of this formula cannot be drawn");
    return found->second;
  }

  std::deque<svg::Element> elements_;
  std::map<std::string_view, const svg::Element*> definitions_;
};

/// The phrase that a speck stands for, or null.
const TextOutline* phrase_at(const SetGlyph& speck, std::span<const TextOutline> phrases) {
  const std::size_t number = number_in(*speck.symbol.colour) - phrase_number;
  const bool is_speck = speck.font.empty() && length(bounds(*speck.path).size()) < 0.01;
  return is_speck && number < phrases.size() ? &phrases[number] : nullptr;
}

void add_phrase(const TextOutline& phrase, const SetGlyph& room, Formula& formula) {
  const Box box = bounds(*room.path);
  const double scale = box.size().x / phrase.box.size().x;
  const Transform placed = shift_by(box.low) * scale_by(scale) * shift_by(phrase.box.low * -1);
  for (const TextOutline::Letter& letter : phrase.letters) {
    if (letter.path->verbs.empty()) continue;
    const Point origin = placed({bounds(*letter.path).low.x, 0});
    formula.glyphs.push_back(
        {transformed(*letter.path, placed),
         origin,
         {.name = letter.text, .level = origin.y, .colour = room.symbol.colour}});
  }
}

}  // namespace

/// One design of each font serves for all sizes, so that a superscript matches its symbol. What TeX
/// would drop or mistake with only a warning is made an error. Each page ends with a glyph of each
/// font for maths, which shows where the baseline is, and what dvisvgm calls that font.
std::string head_of_document(std::string_view preamble) {
  return fmt::format("{}{}{}", R"(\documentclass{article}
\usepackage{amsmath,amssymb,color}
\DeclareFontShape{OT1}{cmr}{m}{n}{<-> cmr10}{}
\DeclareFontShape{OML}{cmm}{m}{it}{<-> cmmi10}{}
\DeclareFontShape{OMS}{cmsy}{m}{n}{<-> cmsy10}{}
)",
                     preamble, R"(
\par\tracinglostchars=3
\makeatletter
\def\@inmathwarn#1{\ifmmode\errmessage{\string#1 is for text, so put it in \string\text{...}}\fi}
\def\term{\errmessage{\string\term\space must stand in the formula itself, not in a macro}}
\def\applplain{\let\set@color\relax\let\reset@color\relax}
\def\applroom#1#2#3{\dimen@\f@size pt\vrule width#1\dimen@ height#2\dimen@ depth#3\dimen@\relax}
\def\applkey#1{\hbox{$\mathchar"#128\scriptstyle\mathchar"#128\scriptscriptstyle\mathchar"#128$}}
\def\applkeys{\rlap{\applkey0\applkey1\applkey2\applkey3}}
\makeatother
\begin{document}
\def\\{\errmessage{a line cannot be broken inside brackets or braces}}\let\newline=\\
)");
}

/// The box is shipped out itself, as a page might not hold it.
std::string page_for(std::string_view tex, bool is_marked) {
  return fmt::format("\\shipout\\hbox{{{}{}$\\displaystyle\n{}%\n$\\applkeys{}}}\n",
                     is_marked ? "\\applplain" : "", begin_colour(is_marked ? 0 : ink_number), tex,
                     end_colour);
}

std::string begin_colour(std::size_t number) {
  const auto channel = [number](int shift) {
    return static_cast<double>(number >> shift & 255) / 255;
  };
  return fmt::format("\\special{{color push rgb {:.5f} {:.5f} {:.5f}}}", channel(16), channel(8),
                     channel(0));
}

std::size_t number_in(Colour colour) {
  std::size_t number = 0;
  for (const float channel : {colour.red, colour.green, colour.blue})
    number = 256 * number + std::lround(255 * channel);
  return number;
}

std::string room_for(const TextOutline& phrase, std::size_t number) {
  return fmt::format(
      "{}\\rlap{{\\vrule width.01pt height.01pt "
      "depth0pt}}{}\\applroom{{{:.5f}}}{{{:.5f}}}{{{:.5f}}}",
      begin_colour(phrase_number + number), end_colour, phrase.box.size().x, phrase.box.high.y,
      -phrase.box.low.y);
}

Formula read_page(const std::string& drawing, std::span<const TextOutline> phrases) {
  std::vector<SetGlyph> glyphs = PageReader(drawing).glyphs;
  if (glyphs.size() < key_glyphs) throw Failure("TeX made nothing of this formula");
  Families families;
  const std::size_t count = glyphs.size() - key_glyphs;
  for (std::size_t at = 0; at < key_glyphs; ++at)
    families.emplace(glyphs[count + at].font, static_cast<Family>(at / sizes_of_maths));
  const Point end = glyphs[count].origin;
  glyphs.resize(count);
  for (SetGlyph& glyph : glyphs) {
    glyph.origin.y -= end.y;
    glyph.path = transformed(*glyph.path, shift_by({0, -end.y}));
  }
  note_signs(glyphs, families);

  Formula formula{.width = end.x};
  for (std::size_t at = 0; at < count; ++at) {
    if (const TextOutline* phrase = phrase_at(glyphs[at], phrases); phrase && at + 1 < count) {
      add_phrase(*phrase, glyphs[++at], formula);
    } else {
      formula.glyphs.push_back(glyphs[at]);
    }
  }
  for (Formula::Glyph& glyph : formula.glyphs) {
    glyph.symbol.size = length(bounds(*glyph.path).size());
    if (number_in(*glyph.symbol.colour) == ink_number) glyph.symbol.colour.reset();
  }
  return formula;
}

}  // namespace appl::tex
