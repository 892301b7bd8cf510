// Where the glyphs of a `text` element go.
#include <fmt/format.h>

#include <numbers>

#include "runtime/frame/path.hpp"
#include "runtime/host/media/svg/runs.hpp"
#include "runtime/host/media/svg/shapes.hpp"
#include "runtime/host/media/svg/spans.hpp"
#include "runtime/host/media/svg/transforms.hpp"
#include "runtime/host/media/svg/values.hpp"

namespace appl::svg {
namespace {

/// A glyph or a rule, in its place.
struct Mark {
  const Span* span;
  Path outline;
  Point at;
  double advance;
  double rotation = 0;
  Box cell{};  ///< About its place. SVG measures text by these, and not by its ink.
  bool is_rule = false;
};

/// How far below the y that it is given its own baseline lies.
double drop_of(const Run& run, const Style& style) {
  const std::string_view own = style["alignment-baseline"];
  const std::string_view line =
      own.empty() || own == "auto" || own == "baseline" ? style["dominant-baseline"] : own;
  if (line == "middle") return 0.26 * style.font_size;
  if (line == "central") return (run.ascent - run.descent) / 2;
  if (line == "hanging") return 0.8 * run.ascent;
  if (line == "mathematical") return run.ascent / 2;
  if (line.ends_with("before-edge") || line == "text-top") return run.ascent;
  if (line.ends_with("after-edge") || line == "text-bottom" || line == "ideographic")
    return -run.descent;
  return 0;
}

double anchor_of(const Style& style) {
  const std::string_view anchor = style["text-anchor"];
  const double share = anchor == "middle" ? 0.5 : anchor == "end" ? 1 : 0;
  return style["direction"] == "rtl" ? 1 - share : share;
}

class Compositor {
public:
  Compositor(Importer& importer, const Spans& text) : importer_(importer), text_(text) {}

  std::vector<Mark> set() {
    const std::span<const Character> all = text_.characters;
    for (std::size_t first = 0, end = 1; first < all.size(); first = end++) {
      while (end < all.size() && !starts_chunk(end)) ++end;
      set_chunk(all.subspan(first, end - first));
    }
    return std::move(marks_);
  }

private:
  /// A chunk is anchored as one.
  [[nodiscard]] bool starts_chunk(std::size_t at) const {
    const Character& character = text_.characters[at];
    return character.x || character.y ||
           character.span->on_path != text_.characters[at - 1].span->on_path;
  }

  void set_chunk(std::span<const Character> chunk) {
    const Span& span = *chunk[0].span;
    if (span.on_path && span.on_path->first == index_of(chunk[0])) pen_ = {};
    if (!span.on_path) pen_ = {chunk[0].x.value_or(pen_.x), chunk[0].y.value_or(pen_.y)};
    const std::size_t first_mark = marks_.size();
    const double start = pen_.x + chunk[0].dx.value_or(0);
    for (std::size_t first = 0, end = 1; first < chunk.size(); first = end++) {
      while (end < chunk.size() && chunk[end].span == chunk[first].span) ++end;
      set_run(chunk.subspan(first, end - first));
    }
    const double shift = (pen_.x - start) * anchor_of(span.setting.style);
    for (Mark& mark : std::span(marks_).subspan(first_mark)) mark.at.x -= shift;
    if (span.on_path) bend(first_mark, *span.on_path);
  }

  void set_run(std::span<const Character> characters) {
    const Span& span = *characters[0].span;
    const Style& style = span.setting.style;
    std::string text;
    for (const Character& character : characters) text += character.text;
    Run run = shaped(importer_, text, style);
    if (characters.size() == span.end - span.first) stretch(run, span);
    const Point drop{0, drop_of(run, style) - span.rise};
    Path rules = rules_along(run, style);
    const Point start = pen_ + Point{characters[0].dx.value_or(0), characters[0].dy.value_or(0)};
    std::size_t nudged = 0;
    for (Run::Glyph& glyph : run.glyphs) {
      const std::size_t own = std::min(glyph.character, characters.size() - 1);
      for (; nudged <= own; ++nudged)
        pen_ = pen_ + Point{characters[nudged].dx.value_or(0), characters[nudged].dy.value_or(0)};
      marks_.push_back({&span,
                        std::move(glyph.outline),
                        pen_ + drop + Point{glyph.x, 0},
                        glyph.advance,
                        characters[own].rotation.value_or(0) * std::numbers::pi / 180,
                        {{0, -run.ascent}, {glyph.advance, run.descent}}});
    }
    if (!rules.verbs.empty() && !span.on_path)
      marks_.push_back({&span, std::move(rules), start + drop, 0, 0, {}, true});
    pen_.x += run.width;
  }

  /// To its textLength.
  static void stretch(Run& run, const Span& span) {
    const double wanted =
        span.setting.style.length(span.element->attribute("textLength"), Style::Axis::X)
            .value_or(0);
    if (wanted <= 0 || run.width <= 0) return;
    const bool widens_glyphs = span.element->attribute("lengthAdjust") == "spacingAndGlyphs";
    const double gap =
        (wanted - run.width) / std::max(static_cast<double>(run.glyphs.size()) - 1, 1.0);
    double gaps = 0;
    for (Run::Glyph& glyph : run.glyphs) {
      if (widens_glyphs) {
        glyph.outline = *transformed(glyph.outline, {.xx = wanted / run.width});
        glyph.x *= wanted / run.width;
      } else {
        glyph.x += std::exchange(gaps, gaps + gap);
      }
    }
    run.width = wanted;
  }

  /// Each glyph stands on the path at its middle. Those that run off it are not shown.
  void bend(std::size_t first_mark, const Span& span) {
    const Contour& line = line_of(span);
    const double whole = line.points.size() > 1 ? line.length() : -1;
    const double offset = length_of(span.element->attribute("startOffset"), whole).value_or(0);
    for (Mark& mark : std::span(marks_).subspan(first_mark)) {
      const double middle = offset + mark.at.x + mark.advance / 2;
      if (middle < 0 || middle > whole) {
        mark = {mark.span, {}, {}, 0};
        continue;
      }
      const double heading = line.heading_at(middle);
      mark.at = line.at(middle) + turn_by(heading)({-mark.advance / 2, mark.at.y});
      mark.rotation += heading;
    }
  }

  const Contour& line_of(const Span& span) {
    const auto [known, added] = lines_.try_emplace(&span);
    const Element* target = importer_.document.target_of(span.element);
    if (!added || !target) return known->second;
    const Style style = importer_.document.style_of(target, span.setting.style);
    const Path path = outline_of(target, style, importer_.document).value_or(Path());
    importer_.count_points(path.points.size());
    const std::vector<Contour> contours = flatten(*transformed(path, transform_in(style)));
    if (!contours.empty()) known->second = contours[0];
    return known->second;
  }

  [[nodiscard]] std::size_t index_of(const Character& character) const {
    return &character - text_.characters.data();
  }

  Importer& importer_;
  const Spans& text_;
  std::vector<Mark> marks_;
  std::map<const Span*, Contour> lines_;
  Point pen_;
};

}  // namespace

std::optional<Part> text_of(Importer& importer, const Element* element, const Setting& own) {
  if (own.style["writing-mode"].starts_with("tb") || own.style["writing-mode"].starts_with("vert"))
    importer.document.unsupported.insert("text that runs downward");
  const Spans text(importer, element, own);
  const std::vector<Mark> marks = Compositor(importer, text).set();
  const auto placing = [](const Mark& mark) { return shift_by(mark.at) * turn_by(mark.rotation); };
  Box cells;
  for (const Mark& mark : marks) {
    if (!mark.cell.empty()) cells.include(bounds(box_path(mark.cell), placing(mark)));
  }
  std::vector<Part> parts;
  for (std::size_t first = 0, end = 0; first < marks.size(); first = end) {
    const Span& span = *marks[first].span;
    Path outline;
    for (; end < marks.size() && marks[end].span == &span &&
           marks[end].is_rule == marks[first].is_rule;
         ++end)
      append(outline, marks[end].outline, placing(marks[end]));
    Setting setting = span.setting;
    setting.style.properties.erase("fill-rule");
    std::optional<Part> part = painted(importer, span.element, outline, setting, cells);
    if (part && span.element != element) {
      part->name = span.element->attribute("id");
      part->look.opacity *= setting.style.opacity("opacity");
    }
    if (part) parts.push_back(std::move(*part));
  }
  // A span's name is kept from being replaced by the text's.
  if (parts.size() == 1 && !parts[0].name.empty()) return wrapped(std::move(parts[0]));
  return gathered(std::move(parts));
}

}  // namespace appl::svg
