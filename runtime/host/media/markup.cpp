#include "runtime/host/media/markup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <appl/result.hpp>
#include <cmath>
#include <vector>

#include "runtime/host/media/text_limits.hpp"

namespace appl {
namespace {

using Attribute = Owned<PangoAttribute, pango_attribute_destroy>;

std::string with_families_marked(const std::string& markup) {
  static GRegex* const font = g_regex_new(R"((<span\b[^>]*?\sfont(?:_desc)?\s*=\s*)(["'])(.*?)\2)",
                                          G_REGEX_RAW, {}, nullptr);
  const auto mark = [](const GMatchInfo* match, GString* result, gpointer /*data*/) {
    const auto group = [match](int number) {
      return std::string(Owned<char, g_free>(g_match_info_fetch(match, number)).get());
    };
    g_string_append(result,
                    (group(1) + group(2) + with_family_marked(group(3)) + group(2)).c_str());
    return FALSE;
  };
  const Owned<char, g_free> marked(
      g_regex_replace_eval(font, markup.c_str(), -1, 0, {}, mark, nullptr, nullptr));
  return marked ? marked.get() : markup;
}

int from_points(int length) {
  return static_cast<int>(
      std::lround(checked_length(length / points_in_em / PANGO_SCALE) * em * PANGO_SCALE));
}

int& number_of(PangoAttribute& attribute) {
  return reinterpret_cast<PangoAttrInt&>(attribute).value;
}

/// Makes its lengths those of text that is `em` high.
void adapt(Attribute& attribute, Fonts& fonts) {
  switch (attribute->klass->type) {
    case PANGO_ATTR_SIZE: {
      PangoAttribute* absolute =
          pango_attr_size_new_absolute(from_points(pango_attribute_as_size(attribute.get())->size));
      absolute->start_index = attribute->start_index;
      absolute->end_index = attribute->end_index;
      attribute.reset(absolute);
      break;
    }
    case PANGO_ATTR_FONT_DESC: {
      PangoFontDescription* font = pango_attribute_as_font_desc(attribute.get())->desc;
      constexpr double points_in_pixel = 0.75;
      const double unit =
          pango_font_description_get_size_is_absolute(font) == TRUE ? points_in_pixel : 1;
      if (const int size = pango_font_description_get_size(font); size > 0)
        pango_font_description_set_absolute_size(font, unit * from_points(size));
      fonts.check_family(pango_font_description_get_family(font));
      break;
    }
    case PANGO_ATTR_FAMILY:
      fonts.check_family(pango_attribute_as_string(attribute.get())->value);
      break;
    case PANGO_ATTR_BASELINE_SHIFT:
      // Smaller values stand for "superscript" and its kin.
      if (std::abs(number_of(*attribute)) <= PANGO_SCALE) break;
      [[fallthrough]];
    case PANGO_ATTR_RISE:
    case PANGO_ATTR_LETTER_SPACING:
    case PANGO_ATTR_ABSOLUTE_LINE_HEIGHT:
      number_of(*attribute) = from_points(number_of(*attribute));
      break;
    case PANGO_ATTR_SCALE:
    case PANGO_ATTR_LINE_HEIGHT:
      checked_length(pango_attribute_as_float(attribute.get())->value);
      break;
    case PANGO_ATTR_GRAVITY:
      if (number_of(*attribute) != PANGO_GRAVITY_SOUTH)
        throw Failure("MARKUP cannot draw a gravity; ROTATE the LETTERS of the text instead");
      break;
    default: break;
  }
}

/// A ligature has one colour, so none may reach across the place where a colour starts or ends.
void part_ligatures(StyledText& styled, const PangoAttribute& attribute) {
  constexpr std::array paints{PANGO_ATTR_FOREGROUND, PANGO_ATTR_FOREGROUND_ALPHA,
                              PANGO_ATTR_BACKGROUND, PANGO_ATTR_UNDERLINE,
                              PANGO_ATTR_OVERLINE,   PANGO_ATTR_STRIKETHROUGH};
  if (std::ranges::count(paints, attribute.klass->type) == 0) return;
  for (const guint edge : {attribute.start_index, attribute.end_index}) {
    if (edge == 0 || edge >= styled.text.size()) continue;
    PangoAttribute* apart = pango_attr_font_features_new("-liga, -clig, -dlig, -hlig");
    apart->start_index = edge;
    apart->end_index = edge + 1;
    pango_attr_list_insert(styled.attributes.get(), apart);
  }
}

double greatest_size_in(PangoAttrList* attributes) {
  double greatest = 1;
  const Owned<PangoAttrIterator, pango_attr_iterator_destroy> span(
      pango_attr_list_get_iterator(attributes));
  do {
    const auto get = [&](PangoAttrType type) { return pango_attr_iterator_get(span.get(), type); };
    double size = em * PANGO_SCALE;
    if (PangoAttribute* font = get(PANGO_ATTR_FONT_DESC))
      size = std::max<double>(
          size, pango_font_description_get_size(pango_attribute_as_font_desc(font)->desc));
    if (PangoAttribute* own = get(PANGO_ATTR_ABSOLUTE_SIZE))
      size = std::max<double>(size, pango_attribute_as_size(own)->size);
    if (PangoAttribute* scale = get(PANGO_ATTR_SCALE))
      size *= pango_attribute_as_float(scale)->value;
    if (PangoAttribute* spacing = get(PANGO_ATTR_LETTER_SPACING))
      size += std::abs(number_of(*spacing));
    greatest = std::max(greatest, checked_length(size / (em * PANGO_SCALE)));
  } while (pango_attr_iterator_next(span.get()) == TRUE);
  return greatest;
}

}  // namespace

StyledText read_markup(const std::string& markup, Fonts& fonts) {
  PangoAttrList* parsed = nullptr;
  char* plain = nullptr;
  GError* failure = nullptr;
  if (pango_parse_markup(with_families_marked(markup).c_str(), -1, 0, &parsed, &plain, nullptr,
                         &failure) == FALSE)
    throw Failure(fmt::format("this MARKUP has a mistake: {}",
                              Owned<GError, g_error_free>(failure)->message));
  StyledText styled{Owned<char, g_free>(plain).get()};
  const Owned<GSList, g_slist_free> links(
      pango_attr_list_get_attributes(Owned<PangoAttrList, pango_attr_list_unref>(parsed).get()));
  std::vector<Attribute> all;
  for (const GSList* link = links.get(); link; link = link->next)
    all.emplace_back(static_cast<PangoAttribute*>(link->data));
  for (Attribute& attribute : all) {
    adapt(attribute, fonts);
    part_ligatures(styled, *attribute);
    pango_attr_list_insert(styled.attributes.get(), attribute.release());
  }
  styled.greatest_size = greatest_size_in(styled.attributes.get());
  return styled;
}

}  // namespace appl
