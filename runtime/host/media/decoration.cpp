#include "runtime/host/media/decoration.hpp"

#include <cmath>
#include <map>

#include "runtime/frame/colour.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/host/media/fonts.hpp"

namespace appl {

double in_ems(double pango_units) { return pango_units / (PANGO_SCALE * em); }

Decoration::Decoration(const PangoAnalysis& run) {
  std::map<PangoAttrType, PangoAttribute*> attributes;
  for (const GSList* link = run.extra_attrs; link && run.font; link = link->next) {
    auto* attribute = static_cast<PangoAttribute*>(link->data);
    attributes[attribute->klass->type] = attribute;
  }
  const auto number = [&](PangoAttrType type, int otherwise = 0) {
    return attributes.contains(type) ? pango_attribute_as_int(attributes[type])->value : otherwise;
  };
  constexpr int full = 65535;
  const auto colour_of = [&](PangoAttrType type, double alpha) -> std::optional<Colour> {
    if (!attributes.contains(type)) return std::nullopt;
    const auto [red, green, blue] = pango_attribute_as_color(attributes[type])->color;
    return from_rgb(1.0 * red / full, 1.0 * green / full, 1.0 * blue / full, alpha);
  };
  colour = colour_of(PANGO_ATTR_FOREGROUND, 1);
  opacity = static_cast<float>(number(PANGO_ATTR_FOREGROUND_ALPHA, full)) / full;
  background =
      colour_of(PANGO_ATTR_BACKGROUND, 1.0 * number(PANGO_ATTR_BACKGROUND_ALPHA, full) / full);

  const int underline = number(PANGO_ATTR_UNDERLINE);
  if (underline + number(PANGO_ATTR_OVERLINE) + number(PANGO_ATTR_STRIKETHROUGH) == 0) return;
  const Owned<PangoFontMetrics, pango_font_metrics_unref> font(
      pango_font_get_metrics(run.font, nullptr));
  const double thickness = in_ems(font->underline_thickness);
  const auto add = [&](double top, PangoAttrType own_colour, bool wavy = false) {
    rules.push_back({top, thickness, colour_of(own_colour, opacity), wavy});
  };
  if (underline != PANGO_UNDERLINE_NONE) {
    const double top =
        in_ems(underline == PANGO_UNDERLINE_LOW ? -font->descent : font->underline_position);
    add(top, PANGO_ATTR_UNDERLINE_COLOR,
        underline == PANGO_UNDERLINE_ERROR || underline == PANGO_UNDERLINE_ERROR_LINE);
    if (underline == PANGO_UNDERLINE_DOUBLE || underline == PANGO_UNDERLINE_DOUBLE_LINE)
      add(top - 2 * thickness, PANGO_ATTR_UNDERLINE_COLOR);
  }
  if (number(PANGO_ATTR_OVERLINE) != 0) add(in_ems(font->ascent), PANGO_ATTR_OVERLINE_COLOR);
  if (number(PANGO_ATTR_STRIKETHROUGH) != 0)
    add(in_ems(font->strikethrough_position), PANGO_ATTR_STRIKETHROUGH_COLOR);
}

Path outline_of(const Decoration::Rule& rule, Point start, double width) {
  const int strokes =
      rule.wavy
          ? 2 * static_cast<int>(std::clamp(std::round(width / rule.thickness / 5), 1.0, 5000.0))
          : 1;
  std::vector<Point> corners(2 * std::size_t(strokes + 1));
  for (int at = 0; at <= strokes; ++at) {
    const double dip = rule.wavy && at % 2 == 1 ? 2 * rule.thickness : 0;
    const Point top = start + Point{width * at / strokes, rule.top - dip};
    corners[at] = top - Point{0, rule.thickness};
    corners[corners.size() - 1 - at] = top;
  }
  return polyline_path(corners, true);
}

}  // namespace appl
