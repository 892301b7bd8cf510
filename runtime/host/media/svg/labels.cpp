// The HTML in a `foreignObject`, as draw.io and Mermaid write their labels: styled words that wrap
// in a box. Any other layout is read as such words too.
#include <fmt/format.h>

#include "lang/source/spelling.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/host/media/svg/runs.hpp"
#include "runtime/host/media/svg/values.hpp"

namespace appl::svg {
namespace {

using enum Style::Axis;

struct Word {
  Run run;
  std::shared_ptr<const Setting> setting;
  double rise = 0;
  double space = 0;  ///< Before it. A line may break only there.
};

struct Line {
  std::vector<Word> words;
  double align = 0;
  double width = 0;
  double above = 0, below = 0;  ///< Its baseline.
};

double share_named(std::string_view alignment) {
  if (alignment.ends_with("center")) return 0.5;
  return alignment.ends_with("end") || alignment.ends_with("right") ? 1 : 0;
}

double height_of_line(const Run& run, const Style& style) {
  const std::string_view given = style["line-height"];
  const bool is_factor = given.find_first_not_of("0123456789.") == std::string_view::npos;
  const std::optional<double> height = length_of(given, style.font_size, style.font_size);
  return height ? *height * (is_factor ? style.font_size : 1) : run.ascent + run.descent;
}

class Label {
public:
  Label(Importer& importer, const Element* object, const Setting& own) : importer_(importer) {
    const Point low = pair_of(object, own.style, "x", "y");
    box_ = {low, low + pair_of(object, own.style, "width", "height")};
    lines_.emplace_back();
    for (const Element* child : object->children) add(child, own, 0);
  }

  std::optional<Part> drawn(const Element* object, const Setting& own) {
    std::erase_if(lines_, [](const Line& line) { return line.above + line.below == 0; });
    Point size{is_flex_ ? 0 : box_.size().x, 0};
    for (const Line& line : lines_)
      size = {std::max(size.x, line.width), size.y + line.above + line.below};
    if (is_flex_ && has_wrapped_) size.x = std::max(size.x, box_.size().x);
    const Point spare = box_.size() - size;
    const Point corner = box_.low + Point{spare.x * placing_.x, spare.y * placing_.y};
    std::vector<Part> parts;
    if (backing_.alpha > 0 && !lines_.empty())
      parts.push_back({{.path = transformed(box_path({corner, corner + size}), own.transform),
                        .fill = {backing_}}});
    double y = corner.y;
    for (const Line& line : lines_) {
      y += line.above;
      draw_line(line, {corner.x + line.align * (size.x - line.width), y}, object, parts);
      y += line.below;
    }
    return gathered(std::move(parts));
  }

private:
  void add(const Element* element, const Setting& outer, double rise) {
    const std::string_view tag = std::string_view(element->tag).substr(element->tag.find(':') + 1);
    if (lang::is_one_of(tag, "style script head title")) return;
    if (lang::is_one_of(tag, "img svg math video canvas iframe input table"))
      importer_.document.unsupported.insert(fmt::format("<{}> in a <foreignObject>", tag));
    const Importer::Visit visit(importer_, element, as_tag_says(tag, element, outer));
    const auto own = std::make_shared<Setting>(visit.setting);
    Style& style = own->style;
    if (style["display"] == "none") return;
    if (style["display"] == "flex" && !is_flex_) take_box(style);
    if (const auto colour = style.colour(style["background-color"]); colour && colour->alpha > 0)
      backing_ = *colour;
    // HTML's letters take its `color`, and none of SVG's paints.
    style.properties["fill"] = style["color"].empty() ? "black" : "currentColor";
    for (const char* name : {"fill-opacity", "fill-rule", "stroke"}) style.properties.erase(name);
    rise += tag == "sup" ? 0.4 * style.font_size : tag == "sub" ? -0.25 * style.font_size : 0;

    const bool is_block = lang::is_one_of(tag, "div p li ul ol tr pre h1 h2 h3 h4 h5 h6");
    if (tag == "br") make_room(shaped(importer_, " ", style), style);
    if (is_block || tag == "br") break_line();
    add_words(element->text, own, rise);
    for (const Element* child : element->children) {
      add(child, *own, rise);
      add_words(child->tail, own, rise);
    }
    if (is_block) break_line();
  }

  /// The style that a tag starts from.
  static Setting as_tag_says(std::string_view tag, const Element* element, Setting setting) {
    Style& style = setting.style;
    if (lang::is_one_of(tag, "b strong th h1 h2 h3 h4")) style.properties["font-weight"] = "bold";
    if (tag == "i" || tag == "em") style.properties["font-style"] = "italic";
    if (tag == "u") style.properties["text-decoration"] = "underline";
    if (tag == "s" || tag == "strike") style.properties["text-decoration"] = "line-through";
    if (tag == "code" || tag == "pre") style.properties["font-family"] = "monospace";
    if (element->has("face")) style.properties["font-family"] = element->attribute("face");
    style.font_size *= tag == "h1"                    ? 2
                       : tag == "h2"                  ? 1.5
                       : tag == "sub" || tag == "sup" ? 0.83
                                                      : 1;
    return setting;
  }

  void take_box(const Style& style) {
    const auto length = [&](const char* name, Style::Axis axis, double otherwise) {
      return style.length(style[name], axis).value_or(otherwise);
    };
    is_flex_ = true;
    const Point low = box_.low + Point{length("margin-left", X, 0), length("padding-top", Y, 0)};
    box_ = {low,
            low + Point{length("width", X, box_.size().x), length("height", Y, box_.size().y)}};
    placing_ = {share_named(style["justify-content"]), share_named(style["align-items"])};
  }

  void add_words(std::string_view text, const std::shared_ptr<const Setting>& setting,
                 double rise) {
    constexpr std::string_view spaces = " \t\r\n";
    const Style& style = setting->style;
    while (!text.empty()) {
      const std::size_t end = std::min(text.find_first_of(spaces), text.size());
      if (end > 0) {
        add_word({shaped(importer_, text.substr(0, end), style), setting, rise, space_});
      } else if (space_ == 0) {
        space_ = shaped(importer_, " ", style).width;
      }
      text.remove_prefix(std::max<std::size_t>(end, 1));
    }
  }

  void add_word(Word word) {
    const Style& style = word.setting->style;
    const bool wraps = style["white-space"] != "nowrap" && style["white-space"] != "pre";
    if (wraps && word.space > 0 && !lines_.back().words.empty() &&
        lines_.back().width + word.space + word.run.width > box_.size().x) {
      has_wrapped_ = true;
      break_line();
    }
    Line& line = lines_.back();
    if (line.words.empty()) word.space = 0;
    make_room(word.run, style);
    line.align = share_named(style["text-align"]);
    line.width += word.space + word.run.width;
    line.words.push_back(std::move(word));
    space_ = 0;
  }

  void make_room(const Run& run, const Style& style) {
    const double leading = (height_of_line(run, style) - run.ascent - run.descent) / 2;
    lines_.back().above = std::max(lines_.back().above, run.ascent + leading);
    lines_.back().below = std::max(lines_.back().below, run.descent + leading);
  }

  void break_line() { lines_.emplace_back(); }

  /// Words of one style that follow each other are one shape.
  void draw_line(const Line& line, Point pen, const Element* object, std::vector<Part>& parts) {
    Path letters, rules;
    for (std::size_t at = 0; at < line.words.size(); ++at) {
      const Word& word = line.words[at];
      const Point start = pen + Point{word.space, -word.rise};
      for (const Run::Glyph& glyph : word.run.glyphs)
        append(letters, glyph.outline, shift_by(start + Point{glyph.x, 0}));
      const double gap = rules.verbs.empty() ? 0 : word.space;
      append(rules, rules_along({{}, gap + word.run.width, word.run.ascent}, word.setting->style),
             shift_by(start - Point{gap, 0}));
      pen.x = start.x + word.run.width;
      if (at + 1 < line.words.size() && line.words[at + 1].setting == word.setting) continue;
      for (const Path& path : {std::exchange(letters, {}), std::exchange(rules, {})}) {
        if (auto part = painted(importer_, object, path, *word.setting, {}))
          parts.push_back(std::move(*part));
      }
    }
  }

  Importer& importer_;
  Box box_;
  Point placing_;  ///< Of the words in the box, as shares of the room that is left.
  bool is_flex_ = false;
  bool has_wrapped_ = false;
  Colour backing_{0, 0, 0, 0};
  std::vector<Line> lines_;
  double space_ = 0;  ///< What has been passed since the last word.
};

}  // namespace

std::optional<Part> label_of(Importer& importer, const Element* element, const Setting& own) {
  return Label(importer, element, own).drawn(element, own);
}

}  // namespace appl::svg
