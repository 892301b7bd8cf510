#include "runtime/media/letters.hpp"

#include <map>

#include "runtime/frame/colour.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/media/owned.hpp"

namespace appl {
namespace {

double in_ems(double pango_units) { return pango_units / (PANGO_SCALE * em); }

Path to_path(const cairo_path_t& source) {
  const auto point = [](const cairo_path_data_t& data) {
    return Point{data.point.x, -data.point.y} * (1 / em);
  };
  Path path;
  const auto drop_empty_outline = [&] {
    if (path.verbs.empty() || path.verbs.back() != Path::Verb::Move) return;
    path.verbs.pop_back();
    path.points.pop_back();
  };
  for (int at = 0; at < source.num_data; at += source.data[at].header.length) {
    const cairo_path_data_t* data = source.data + at;
    switch (data->header.type) {
      case CAIRO_PATH_MOVE_TO:
        drop_empty_outline();
        path.move_to(point(data[1]));
        break;
      case CAIRO_PATH_LINE_TO: path.line_to(point(data[1])); break;
      case CAIRO_PATH_CURVE_TO:
        path.cubic_to(point(data[1]), point(data[2]), point(data[3]));
        break;
      case CAIRO_PATH_CLOSE_PATH: path.close(); break;
    }
  }
  drop_empty_outline();
  return path;
}

/// What markup says of a run of glyphs, beyond its font.
struct Decoration {
  std::optional<Colour> colour;
  std::vector<std::pair<double, double>> rules;  ///< The top and thickness of each line along it.

  explicit Decoration(const PangoAnalysis& run) {
    for (const GSList* link = run.extra_attrs; link && run.font; link = link->next) {
      const auto* attribute = static_cast<const PangoAttribute*>(link->data);
      const PangoAttrType type = attribute->klass->type;
      if (type == PANGO_ATTR_FOREGROUND) {
        const auto [red, green, blue] = reinterpret_cast<const PangoAttrColor*>(attribute)->color;
        colour = from_rgb(red / 65535.0, green / 65535.0, blue / 65535.0);
      }
      if (type != PANGO_ATTR_UNDERLINE && type != PANGO_ATTR_STRIKETHROUGH) continue;
      if (reinterpret_cast<const PangoAttrInt*>(attribute)->value == 0) continue;
      const Owned<PangoFontMetrics, pango_font_metrics_unref> font(
          pango_font_get_metrics(run.font, nullptr));
      rules.emplace_back(in_ems(type == PANGO_ATTR_UNDERLINE ? font->underline_position
                                                             : font->strikethrough_position),
                         in_ems(font->underline_thickness));
    }
  }
};

class Tracer {
public:
  explicit Tracer(const char* text) : text_(text) {}

  /// `start` is the left end of its baseline.
  void add_run(PangoGlyphItem& run, Point start, int line) {
    const Decoration decoration(run.item->analysis);
    const std::span glyphs(run.glyphs->glyphs, run.glyphs->num_glyphs);
    std::vector<double> edges{start.x};
    for (const PangoGlyphInfo& glyph : glyphs)
      edges.push_back(edges.back() + in_ems(glyph.geometry.width));
    PangoGlyphItemIter cluster;
    for (bool more = pango_glyph_item_iter_init_start(&cluster, &run, text_); more;
         more = pango_glyph_item_iter_next_cluster(&cluster)) {
      // From right to left, it counts down.
      const int first = std::min(cluster.start_glyph, cluster.end_glyph + 1);
      const int count = std::abs(cluster.end_glyph - cluster.start_glyph);
      auto path = std::make_shared<Path>();
      append(*path, outline_of(run, first, count), shift_by({edges[first], start.y}));
      for (const auto& [top, thickness] : decoration.rules)
        add_rule(*path, {{edges[first], start.y + top - thickness},
                         {edges[first + count], start.y + top}});
      letters.emplace(cluster.start_index,
                      TextOutline::Letter{{text_ + cluster.start_index, text_ + cluster.end_index},
                                          path,
                                          line,
                                          decoration.colour});
    }
  }

  std::multimap<int, TextOutline::Letter> letters;  ///< By their place in the text.

private:
  Path outline_of(PangoGlyphItem& run, int first, int count) {
    PangoGlyphString part{};
    part.num_glyphs = count;
    part.glyphs = run.glyphs->glyphs + first;
    part.log_clusters = run.glyphs->log_clusters + first;
    cairo_new_path(pen_.get());
    pango_cairo_glyph_string_path(pen_.get(), run.item->analysis.font, &part);
    return to_path(*Owned<cairo_path_t, cairo_path_destroy>(cairo_copy_path(pen_.get())));
  }

  /// It runs the same way round as the font's outlines, or it would cut holes in them.
  void add_rule(Path& letter, Box rule) {
    double area = 0;
    for (const Contour& contour : flatten(letter, 1e-2)) area += contour.signed_area();
    if (area != 0) clockwise_ = area < 0;
    if (clockwise_) std::swap(rule.low.y, rule.high.y);
    append(letter, box_path(rule));
  }

  const char* text_;
  /// Unbounded, since Cairo drops the glyphs that lie outside a surface.
  Owned<cairo_surface_t, cairo_surface_destroy> surface_{
      cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, nullptr)};
  Owned<cairo_t, cairo_destroy> pen_{cairo_create(surface_.get())};
  bool clockwise_ = true;
};

}  // namespace

TextOutline trace_letters(PangoLayout* layout, const TextRequest& request) {
  TextOutline outline{.text = pango_layout_get_text(layout)};
  Tracer tracer(outline.text.c_str());
  int number = 0;
  double baseline = 0;
  double descent = 0;
  for (const GSList* link = pango_layout_get_lines_readonly(layout); link;
       link = link->next, ++number) {
    auto* line = static_cast<PangoLayoutLine*>(link->data);
    PangoRectangle extent;
    pango_layout_line_get_extents(line, nullptr, &extent);
    const double ascent = in_ems(-extent.y);
    if (number > 0) baseline -= (descent + ascent) * request.line_spacing;
    descent = in_ems(extent.height) - ascent;
    double x = -request.align * in_ems(extent.width);
    outline.box.include(
        Box{{x, baseline - descent}, {x + in_ems(extent.width), baseline + ascent}});
    for (const GSList* each = line->runs; each; each = each->next) {
      auto& run = *static_cast<PangoGlyphItem*>(each->data);
      tracer.add_run(run, {x + in_ems(run.start_x_offset), baseline + in_ems(run.y_offset)},
                     number);
      x += in_ems(run.start_x_offset + pango_glyph_string_get_width(run.glyphs) + run.end_x_offset);
    }
  }

  const Transform centred = shift_by(outline.box.centre() * -1);
  outline.box = {centred(outline.box.low), centred(outline.box.high)};
  for (auto& [place, letter] : tracer.letters) {
    auto path = std::make_shared<Path>();
    append(*path, *letter.path, centred);
    append(outline.path, *path);
    letter.path = std::move(path);
    outline.letters.push_back(std::move(letter));
  }
  return outline;
}

}  // namespace appl
