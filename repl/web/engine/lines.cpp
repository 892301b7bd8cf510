#include "web/engine/lines.hpp"

#include <hb-ot.h>

#include "runtime/frame/path.hpp"
#include "runtime/host/media/overlaps.hpp"

namespace appl::web {
namespace {

bool is_space(const Cluster& cluster) {
  return cluster.character == ' ' || cluster.character == '\t';
}

bool may_break_between(const Cluster& before, const Cluster& after) {
  const auto is_ideograph = [](char32_t code) { return code >= 0x3040 && code <= 0xD7AF; };
  const bool is_dash =
      before.character == '-' || before.character == U'–' || before.character == U'—';
  const bool is_digit = after.character >= '0' && after.character <= '9';
  return !is_space(after) && (is_space(before) || before.character == U'\u200B' ||
                              (is_dash && !is_digit) || is_ideograph(after.character));
}

/// From left to right. Each level, from the deepest, turns its stretches round.
std::vector<Cluster*> in_order_seen(std::span<Cluster> clusters) {
  std::vector<Cluster*> order;
  int deepest = 0;
  for (Cluster& cluster : clusters) {
    order.push_back(&cluster);
    deepest = std::max(deepest, cluster.level);
  }
  for (int level = deepest; level > 0; --level) {
    const auto is_within = [level](const Cluster* cluster) { return cluster->level >= level; };
    for (auto first = order.begin(); first != order.end();) {
      first = std::find_if(first, order.end(), is_within);
      const auto last = std::find_if_not(first, order.end(), is_within);
      std::reverse(std::exchange(first, last), last);
    }
  }
  return order;
}

double space_of(const Cluster& cluster) {
  hb_codepoint_t glyph = 0;
  hb_font_get_nominal_glyph(cluster.font->shaper.get(), ' ', &glyph);
  return hb_font_get_glyph_h_advance(cluster.font->shaper.get(), glyph) / Font::units;
}

/// Gives each its `left`, from 0, and gives the line's width. Letters are spaced on both sides,
/// but not at the line's ends.
double space_out(const std::vector<Cluster*>& order) {
  double x = 0;
  for (Cluster* cluster : order) {
    TextOutline::Letter& letter = cluster->letter;
    const double half = cluster->span->letter_spacing / 2;
    const double before = cluster == order.front() ? 0 : half;
    if (const double stop = 8 * space_of(*cluster); cluster->character == '\t' && stop > 0)
      letter.advance = (std::floor(x / stop + 1e-9) + 1) * stop - x;
    letter.left = x;
    letter.path = transformed(*letter.path, shift_by({before, 0}));
    letter.advance += before + (cluster == order.back() ? 0 : half);
    x += letter.advance;
  }
  return x;
}

}  // namespace

std::size_t LineSetter::count_fitting(std::span<const Cluster> clusters) const {
  if (request_.wrap <= 0) return clusters.size();
  std::size_t last_break = 0;
  double width = 0;
  for (std::size_t at = 0; at < clusters.size(); ++at) {
    if (at > 0 && may_break_between(clusters[at - 1], clusters[at])) last_break = at;
    width += clusters[at].letter.advance + (at > 0 ? clusters[at].span->letter_spacing : 0);
    if (width > request_.wrap && !is_space(clusters[at]))
      return last_break > 0 ? last_break : std::max<std::size_t>(at, 1);
  }
  return clusters.size();
}

void LineSetter::add_paragraph(std::vector<Cluster> clusters, const Box& empty_reach) {
  if (clusters.empty()) add_line({}, empty_reach);
  for (std::span rest(clusters); !rest.empty();) {
    const std::span line = rest.first(count_fitting(rest));
    rest = rest.subspan(line.size());
    if (!rest.empty() && is_space(line.back())) line.back().letter.advance = 0;
    add_line(line, {});
  }
}

void LineSetter::add_line(std::span<Cluster> clusters, Box reach) {
  for (const Cluster& cluster : clusters) reach.include(cluster.reach);
  if (lines_ > 0) baseline_ -= (descent_ + reach.high.y) * request_.line_spacing;
  descent_ = -reach.low.y;
  const double width = space_out(in_order_seen(clusters));
  const double left = -request_.align * width;
  const Box band{{left, baseline_ + reach.low.y}, {left + width, baseline_ + reach.high.y}};
  outline_.box.include(band);
  for (Cluster& cluster : clusters) {
    TextOutline::Letter& letter = cluster.letter;
    letter.line = lines_;
    letter.left += left;
    letter.path = transformed(*letter.path, shift_by({letter.left, baseline_}));
    decorate(cluster, band);
    outline_.letters.push_back(std::move(letter));
  }
  ++lines_;
}

void LineSetter::decorate(Cluster& cluster, const Box& band) {
  const Span& span = *cluster.span;
  TextOutline::Letter& letter = cluster.letter;
  const double right = letter.left + letter.advance;
  if (std::optional<Colour> colour = span.background) {
    colour->alpha *= span.background_opacity;
    trimmings_.add_patch(box_path({{letter.left, band.low.y}, {right, band.high.y}}), *colour,
                         true);
  }
  const auto metric = [&](hb_ot_metrics_tag_t tag) {
    hb_position_t length = 0;
    hb_ot_metrics_get_position_with_fallback(cluster.font->shaper.get(), tag, &length);
    return span.size * length / Font::units;
  };
  const double thickness = metric(HB_OT_METRICS_TAG_UNDERLINE_SIZE);
  const auto add_rule = [&](double top) {
    top += baseline_ + span.rise;
    const Path rule = box_path({{letter.left, top - thickness}, {right, top}});
    if (span.line_colour) return trimmings_.add_patch(rule, *span.line_colour, false);
    Path ruled = *letter.path;
    trimmings_.add_rule(ruled, rule);
    letter.path = std::make_shared<const Path>(without_overlaps(ruled));
  };
  for (int count = 0; count < span.underlines; ++count)
    add_rule(metric(HB_OT_METRICS_TAG_UNDERLINE_OFFSET) - 2 * count * thickness);
  if (span.overline) add_rule(metric(HB_OT_METRICS_TAG_HORIZONTAL_ASCENDER));
  if (span.struck) add_rule(metric(HB_OT_METRICS_TAG_STRIKEOUT_OFFSET));
}

TextOutline LineSetter::finish(std::string text) {
  outline_.text = std::move(text);
  trimmings_.finish(outline_);
  return std::move(outline_);
}

}  // namespace appl::web
