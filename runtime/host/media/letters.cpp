#include "runtime/host/media/letters.hpp"

#include <algorithm>
#include <map>

#include "runtime/frame/path.hpp"
#include "runtime/frame/stopping.hpp"
#include "runtime/host/media/decoration.hpp"
#include "runtime/host/media/fonts.hpp"
#include "runtime/host/media/overlaps.hpp"
#include "runtime/host/media/owned.hpp"
#include "runtime/host/media/trimmings.hpp"

namespace appl {
namespace {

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

class Tracer {
public:
  Tracer(const char* text, const Inlays& inlays, MergedGlyphs& known)
      : text_(text), inlays_(inlays), known_(known) {}

  /// `start` is the left end of its baseline, and `band` the box of its line.
  void add_run(PangoGlyphItem& run, Point start, int line, const Box& band) {
    const Decoration decoration(run.item->analysis);
    const std::span glyphs(run.glyphs->glyphs, run.glyphs->num_glyphs);
    std::vector<double> edges{start.x};
    for (const PangoGlyphInfo& glyph : glyphs)
      edges.push_back(edges.back() + in_ems(glyph.geometry.width));
    if (decoration.background)
      trimmings.add_patch(box_path({{start.x, band.low.y}, {edges.back(), band.high.y}}),
                          *decoration.background, true);
    for (const Decoration::Rule& rule : decoration.rules) {
      if (rule.colour)
        trimmings.add_patch(outline_of(rule, start, edges.back() - start.x), *rule.colour, false);
    }
    PangoGlyphItemIter cluster;
    for (bool more = pango_glyph_item_iter_init_start(&cluster, &run, text_); more;
         more = pango_glyph_item_iter_next_cluster(&cluster)) {
      allow_stop();
      // From right to left, it counts down.
      const int first = std::min(cluster.start_glyph, cluster.end_glyph + 1);
      const int count = std::abs(cluster.end_glyph - cluster.start_glyph);
      const TextOutline::Letter* inlay = inlays_.at(cluster.start_index);
      Path letter = inlay ? *inlay->path : glyphs_of(run, first, count);
      for (const Decoration::Rule& rule : decoration.rules) {
        if (!rule.colour)
          trimmings.add_rule(letter, outline_of(rule, {}, edges[first + count] - edges[first]));
      }
      const auto path = transformed(merged(letter), shift_by({edges[first], start.y}));
      letters.emplace(
          cluster.start_index,
          TextOutline::Letter{
              inlay ? inlay->text
                    : std::string(text_ + cluster.start_index, text_ + cluster.end_index),
              path, line, decoration.colour, decoration.opacity, edges[first],
              edges[first + count] - edges[first], inlay ? inlay->image : nullptr});
    }
  }

  std::multimap<int, TextOutline::Letter> letters;  ///< By their place in the text.
  Trimmings trimmings;

private:
  /// Variable fonts build a glyph from overlapping strokes, which a STROKE would show.
  const Path& merged(const Path& letter) {
    constexpr std::size_t most_known = 10'000;
    if (known_.size() > most_known) known_.clear();
    const auto [entry, added] =
        known_.try_emplace({reinterpret_cast<const char*>(letter.points.data()),
                            letter.points.size() * sizeof(Point)});
    if (added) entry->second = without_overlaps(letter);
    return entry->second;
  }

  Path glyphs_of(PangoGlyphItem& run, int first, int count) {
    PangoGlyphString part{};
    part.num_glyphs = count;
    part.glyphs = run.glyphs->glyphs + first;
    part.log_clusters = run.glyphs->log_clusters + first;
    cairo_new_path(pen_.get());
    pango_cairo_glyph_string_path(pen_.get(), run.item->analysis.font, &part);
    return to_path(*Owned<cairo_path_t, cairo_path_destroy>(cairo_copy_path(pen_.get())));
  }

  const char* text_;
  const Inlays& inlays_;
  MergedGlyphs& known_;
  /// Unbounded, since Cairo drops the glyphs that lie outside a surface.
  Owned<cairo_surface_t, cairo_surface_destroy> surface_{
      cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, nullptr)};
  Owned<cairo_t, cairo_destroy> pen_{cairo_create(surface_.get())};
};

}  // namespace

TextOutline trace_letters(PangoLayout* layout, const TextRequest& request, const Inlays& inlays,
                          MergedGlyphs& known) {
  TextOutline outline{.text = inlays.put_back(pango_layout_get_text(layout))};
  Tracer tracer(pango_layout_get_text(layout), inlays, known);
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
    const Box band{{x, baseline - descent}, {x + in_ems(extent.width), baseline + ascent}};
    outline.box.include(band);
    for (const GSList* each = line->runs; each; each = each->next) {
      auto& run = *static_cast<PangoGlyphItem*>(each->data);
      tracer.add_run(run, {x + in_ems(run.start_x_offset), baseline + in_ems(run.y_offset)}, number,
                     band);
      x += in_ems(run.start_x_offset + pango_glyph_string_get_width(run.glyphs) + run.end_x_offset);
    }
  }

  for (auto& [place, letter] : tracer.letters) outline.letters.push_back(std::move(letter));
  tracer.trimmings.finish(outline);
  return outline;
}

}  // namespace appl
