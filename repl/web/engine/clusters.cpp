#include "web/engine/clusters.hpp"

#include <fribidi.h>

#include <appl/text.hpp>

#include "lang/source/utf8.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/frame/stopping.hpp"

namespace appl::web {
namespace {

struct Character {
  char32_t code;
  std::size_t byte;
  const Span* span = nullptr;
  Font* font = nullptr;
  hb_script_t script = HB_SCRIPT_COMMON;
  int level = 0;
};

std::vector<Character> characters_in(const SpannedText& text, std::size_t byte, std::size_t end) {
  std::vector<Character> all;
  while (byte < end) {
    const auto [code, length] =
        lang::first_code_point(std::string_view(text.text).substr(byte, end - byte));
    all.push_back({length > 0 ? code : U'\uFFFD', byte,
                   &*std::prev(std::ranges::upper_bound(text.spans, byte, {}, &Span::begin))});
    byte += std::max<std::size_t>(length, 1);
  }
  return all;
}

void find_levels(std::vector<Character>& all) {
  const auto count = static_cast<int>(all.size());
  std::vector<FriBidiChar> codes;
  for (const Character& each : all) codes.push_back(each.code);
  std::vector<FriBidiCharType> types(count);
  std::vector<FriBidiBracketType> brackets(count);
  std::vector<FriBidiLevel> levels(count);
  fribidi_get_bidi_types(codes.data(), count, types.data());
  fribidi_get_bracket_types(codes.data(), count, types.data(), brackets.data());
  FriBidiParType way = FRIBIDI_PAR_WLTR;
  if (fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), count, &way,
                                          levels.data()) == 0)
    return;
  for (int at = 0; at < count; ++at) all[at].level = static_cast<unsigned char>(levels[at]);
}

/// Spaces, punctuation and accents go with the letters before them.
void find_fonts(std::vector<Character>& all, FontShelf& fonts) {
  const Character* last = nullptr;
  for (Character& each : all) {
    each.script = hb_unicode_script(hb_unicode_funcs_get_default(), each.code);
    const bool is_mark = each.script == HB_SCRIPT_INHERITED;
    if (last && (is_mark || each.script == HB_SCRIPT_COMMON)) each.script = last->script;
    const bool is_blank = each.code <= ' ' || each.code == U'\uFFFC';
    each.font = last && last->span == each.span && (is_mark || is_blank)
                    ? last->font
                    : &fonts.font_for(each.span->font, is_blank ? ' ' : each.code);
    last = &each;
  }
}

std::vector<hb_feature_t> features_of(const Span& span) {
  const std::string all =
      (span.letter_spacing != 0 ? "-liga,-clig,-dlig,-hlig," : "") + span.features;
  std::vector<hb_feature_t> features;
  for (std::string_view rest = all; !rest.empty();) {
    const std::string_view one = rest.substr(0, rest.find(','));
    if (hb_feature_t feature{};
        !one.empty() &&
        hb_feature_from_string(one.data(), static_cast<int>(one.size()), &feature) != 0)
      features.push_back(feature);
    rest.remove_prefix(std::min(one.size() + 1, rest.size()));
  }
  return features;
}

/// Its characters have one span, font, script and level.
void shape_run(const std::string& text, std::span<const Character> run, std::size_t end,
               std::map<std::size_t, Cluster>& clusters) {
  const auto& [code, begin, span, font, script, level] = run[0];
  const Owned<hb_buffer_t, hb_buffer_destroy> buffer(hb_buffer_create());
  hb_buffer_add_utf8(buffer.get(), text.data(), static_cast<int>(text.size()), begin,
                     static_cast<int>(end - begin));
  hb_buffer_set_direction(buffer.get(), level % 2 == 1 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  hb_buffer_set_script(buffer.get(), script);
  hb_buffer_set_language(buffer.get(), hb_language_from_string("en", -1));
  const std::vector<hb_feature_t> features = features_of(*span);
  hb_shape(font->shaper.get(), buffer.get(), features.data(), features.size());

  unsigned count = 0;
  const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer.get(), &count);
  const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
  const double unit = span->size / Font::units;
  for (unsigned at = 0; at < count; ++at) {
    allow_stop();
    Cluster& cluster = clusters[glyphs[at].cluster];
    const char32_t first =
        std::ranges::lower_bound(run, glyphs[at].cluster, {}, &Character::byte)->code;
    if (!cluster.span)
      cluster = {{.path = std::make_shared<const Path>(),
                  .colour = span->colour,
                  .opacity = span->opacity},
                 span,
                 font,
                 first,
                 level,
                 reach_of(*font, *span)};
    if (first < ' ') continue;
    Path path = *cluster.letter.path;
    const Point place{cluster.letter.advance + places[at].x_offset * unit,
                      span->rise + places[at].y_offset * unit};
    append(path, font->outline(glyphs[at].codepoint), shift_by(place) * scale_by(span->size));
    cluster.letter.path = std::make_shared<const Path>(std::move(path));
    cluster.letter.advance += places[at].x_advance * unit;
    cluster.is_missing = cluster.is_missing || glyphs[at].codepoint == 0;
  }
}

}  // namespace

Box reach_of(const Font& font, const Span& span) {
  hb_font_extents_t extents{};
  hb_font_get_h_extents(font.shaper.get(), &extents);
  const double unit = span.size / Font::units;
  return {{0, span.rise + extents.descender * unit}, {0, span.rise + extents.ascender * unit}};
}

std::vector<Cluster> shape_paragraph(const SpannedText& text, std::size_t begin, std::size_t end,
                                     const Inlays& inlays, FontShelf& fonts) {
  std::vector<Character> all = characters_in(text, begin, end);
  find_levels(all);
  find_fonts(all, fonts);
  std::map<std::size_t, Cluster> by_byte;
  const auto kind = [](const Character& it) {
    return std::tie(it.span, it.font, it.script, it.level);
  };
  for (auto first = all.begin(); first != all.end();) {
    const auto last = std::find_if(first, all.end(),
                                   [&](const Character& it) { return kind(it) != kind(*first); });
    shape_run(text.text, {first, last}, last == all.end() ? end : last->byte, by_byte);
    first = last;
  }
  std::vector<Cluster> clusters;
  for (auto each = by_byte.begin(); each != by_byte.end();) {
    const std::size_t byte = each->first;
    Cluster& cluster = clusters.emplace_back(std::move(each->second));
    cluster.letter.text =
        text.text.substr(byte, (++each == by_byte.end() ? end : each->first) - byte);
    if (const TextOutline::Letter* inlay = inlays.at(byte)) {
      cluster.letter = *inlay;
      cluster.letter.colour = cluster.span->colour;
      cluster.letter.opacity = cluster.span->opacity;
      cluster.reach.include(bounds(*inlay->path));
      cluster.is_missing = false;
    }
  }
  return clusters;
}

}  // namespace appl::web
