#include <fmt/format.h>
#include <pango/pangocairo.h>

#include <appl/standard_host.hpp>
#include <cmath>
#include <map>
#include <utility>

#include "runtime/media/letters.hpp"
#include "runtime/media/owned.hpp"

namespace appl {
namespace {

/// Pango counts in 32 bits, which a longer line would overflow.
constexpr std::size_t max_line_bytes = 1500;
constexpr std::size_t max_lines = 1000;

template <typename T>
using Object = Owned<T, g_object_unref>;
using Attributes = Owned<PangoAttrList, pango_attr_list_unref>;

void check_extent(std::string_view text) {
  for (std::size_t lines = 1; !text.empty(); ++lines) {
    const std::size_t length = std::min(text.find('\n'), text.size());
    if (length > max_line_bytes || lines > max_lines) {
      throw Failure(
          fmt::format("a text may have at most {} lines of {} bytes", max_lines, max_line_bytes));
    }
    text.remove_prefix(std::min(length + 1, text.size()));
  }
}

/// Takes the tags out of the text.
Attributes read_markup(std::string& text) {
  PangoAttrList* attributes = nullptr;
  char* plain = nullptr;
  GError* failure = nullptr;
  if (pango_parse_markup(text.c_str(), -1, 0, &attributes, &plain, nullptr, &failure) == FALSE)
    throw Failure(fmt::format("this MARKUP has a mistake: {}",
                              Owned<GError, g_error_free>(failure)->message));
  text = Owned<char, g_free>(plain).get();
  return Attributes(attributes);
}

}  // namespace

class StandardHost::Typesetter {
public:
  explicit Typesetter(StandardHost& host) : host_(host) {
    const Owned<cairo_font_options_t, cairo_font_options_destroy> options(
        cairo_font_options_create());
    cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context_.get(), options.get());
    pango_context_set_round_glyph_positions(context_.get(), FALSE);
    // The user's locale must not choose the glyphs.
    pango_context_set_language(context_.get(), pango_language_from_string("en"));
  }

  TextOutline shape(const TextRequest& request) {
    check_extent(request.text);
    std::string text = Owned<char, g_free>(g_utf8_make_valid(request.text.c_str(), -1)).get();
    const Attributes attributes =
        request.markup ? read_markup(text) : Attributes(pango_attr_list_new());
    const auto add = [&](PangoAttribute* more) {
      pango_attr_list_insert_before(attributes.get(), more);
    };
    const auto units = [](double ems) {
      return static_cast<int>(std::lround(ems * em * PANGO_SCALE));
    };
    if (!request.features.empty()) add(pango_attr_font_features_new(request.features.c_str()));
    if (request.letter_spacing != 0)
      add(pango_attr_letter_spacing_new(units(request.letter_spacing)));
    const Object<PangoLayout> layout(pango_layout_new(context_.get()));
    pango_layout_set_font_description(layout.get(), font(request.font));
    pango_layout_set_attributes(layout.get(), attributes.get());
    if (request.wrap > 0)
      pango_layout_set_width(layout.get(), units(std::min<double>(request.wrap, max_line_bytes)));
    pango_layout_set_text(layout.get(), text.c_str(), -1);
    if (pango_layout_get_unknown_glyphs_count(layout.get()) > 0 &&
        !std::exchange(warned_of_glyphs_, true)) {
      host_.warn(fmt::format("no installed font has every character of '{}'", text));
    }
    return trace_letters(layout.get(), request);
  }

private:
  const PangoFontDescription* font(const std::string& name) {
    auto& description = descriptions_[name];
    if (description) return description.get();
    description.reset(pango_font_description_from_string(name.c_str()));
    pango_font_description_set_absolute_size(description.get(), em * PANGO_SCALE);
    const char* wanted = pango_font_description_get_family(description.get());
    const Object<PangoFont> found(
        pango_font_map_load_font(fonts_.get(), context_.get(), description.get()));
    if (!found) throw Failure("no font is installed; install one, such as DejaVu Sans");
    const Owned<PangoFontDescription, pango_font_description_free> actual(
        pango_font_describe(found.get()));
    const char* family = pango_font_description_get_family(actual.get());
    const auto is_wanted = [wanted](const char* each) {
      return g_ascii_strcasecmp(each, wanted) == 0;
    };
    if (wanted && std::string_view(wanted).find(',') == std::string_view::npos &&
        std::ranges::none_of(std::initializer_list<const char*>{family, "sans-serif", "sans",
                                                                "serif", "monospace", "mono"},
                             is_wanted)) {
      host_.warn(fmt::format("the font '{}' is not installed, so {} stands in", wanted, family));
    }
    return description.get();
  }

  StandardHost& host_;
  Object<PangoFontMap> fonts_{pango_cairo_font_map_new()};
  Object<PangoContext> context_{pango_font_map_create_context(fonts_.get())};
  std::map<std::string, Owned<PangoFontDescription, pango_font_description_free>> descriptions_;
  bool warned_of_glyphs_ = false;
};

StandardHost::StandardHost(Grants own_grants) : FileHost(std::move(own_grants)) {}
StandardHost::~StandardHost() = default;

TextOutline StandardHost::shape_text(const TextRequest& request) {
  if (!typesetter_) typesetter_ = std::make_unique<Typesetter>(*this);
  return typesetter_->shape(request);
}

}  // namespace appl
