#include "runtime/host/media/fonts.hpp"

#include <fmt/format.h>
#include <pango/pangofc-fontmap.h>

#include <appl/result.hpp>
#include <appl/text.hpp>

#include "lang/source/spelling.hpp"

namespace appl {
namespace {

/// Glyphs in colour, or of pixels, have no outline to draw, yet an emoji font claims plain symbols.
FcConfig* fonts_with_outlines() {
  constexpr const char* rules = R"(<fontconfig><selectfont><rejectfont>
    <pattern><patelt name="color"><bool>true</bool></patelt></pattern>
    <pattern><patelt name="outline"><bool>false</bool></patelt></pattern>
  </rejectfont></selectfont></fontconfig>)";
  static FcConfig* const shared = [] {
    FcConfig* config = FcInitLoadConfig();
    if (!config) throw Failure("the settings of fontconfig cannot be read");
    FcConfigParseAndLoadFromMemory(config, reinterpret_cast<const FcChar8*>(rules), FcTrue);
    FcConfigBuildFonts(config);
    return config;
  }();
  return shared;
}

bool is_installed(const std::string& family) {
  const Owned<FcPattern, FcPatternDestroy> wanted(FcPatternCreate());
  FcPatternAddString(wanted.get(), FC_FAMILY, reinterpret_cast<const FcChar8*>(family.c_str()));
  const Owned<FcObjectSet, FcObjectSetDestroy> nothing(FcObjectSetCreate());
  const Owned<FcFontSet, FcFontSetDestroy> found(
      FcFontList(fonts_with_outlines(), wanted.get(), nothing.get()));
  return found && found->nfont > 0;
}

bool is_only_style(const std::string& words) {
  const Owned<PangoFontDescription, pango_font_description_free> description(
      pango_font_description_from_string(words.c_str()));
  return pango_font_description_get_family(description.get()) == nullptr;
}

}  // namespace

bool is_known_family(const std::string& family) {
  return lang::is_one_of(detail::lower_case(family), "sans-serif sans serif monospace mono") ||
         is_installed(family);
}

std::string with_family_marked(const std::string& name) {
  const std::size_t start = name.rfind(',') + 1;
  for (std::size_t end = name.size(); end > start && end != std::string::npos;
       end = name.rfind(' ', end - 1)) {
    if (!is_only_style(name.substr(end))) break;
    if (is_installed(name.substr(start, end - start)))
      return name.substr(0, end) + "," + name.substr(end);
  }
  return name;
}

Fonts::Fonts(std::function<void(const std::string&)> warn) : warn_(std::move(warn)) {
  pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map_.get()), fonts_with_outlines());
  context_.reset(pango_font_map_create_context(map_.get()));
  const Owned<cairo_font_options_t, cairo_font_options_destroy> options(
      cairo_font_options_create());
  cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options(context(), options.get());
  pango_context_set_round_glyph_positions(context(), FALSE);
  // The user's locale must not choose the glyphs.
  pango_context_set_language(context(), pango_language_from_string("en"));
}

const PangoFontDescription* Fonts::description_of(const std::string& name) {
  if (const auto known = descriptions_.find(name); known != descriptions_.end())
    return known->second.get();
  Owned<PangoFontDescription, pango_font_description_free> description(
      pango_font_description_from_string(with_family_marked(name).c_str()));
  pango_font_description_set_absolute_size(description.get(), em * PANGO_SCALE);
  if (!GObjectOwner<PangoFont>(pango_font_map_load_font(map_.get(), context(), description.get())))
    throw Failure("no font is installed; install one, such as DejaVu Sans");
  check_family(pango_font_description_get_family(description.get()));
  return (descriptions_[name] = std::move(description)).get();
}

void Fonts::check_family(const char* family) {
  if (!family || !families_checked_.insert(family).second) return;
  const bool is_list = std::string_view(family).find(',') != std::string_view::npos;
  if (is_list || is_known_family(family)) return;
  const Owned<PangoFontDescription, pango_font_description_free> wanted(
      pango_font_description_new());
  pango_font_description_set_family(wanted.get(), family);
  pango_font_description_set_absolute_size(wanted.get(), em * PANGO_SCALE);
  const GObjectOwner<PangoFont> found(
      pango_font_map_load_font(map_.get(), context(), wanted.get()));
  if (!found) return;
  const Owned<PangoFontDescription, pango_font_description_free> actual(
      pango_font_describe(found.get()));
  warn_(fmt::format("the font '{}' is not installed, or has no outlines, so {} stands in", family,
                    pango_font_description_get_family(actual.get())));
}

}  // namespace appl
