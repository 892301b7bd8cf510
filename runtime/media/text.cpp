#include <fmt/core.h>
#include <pango/pangocairo.h>

#include <appl/standard_host.hpp>
#include <map>
#include <utility>

namespace appl {
namespace {

/// Text is shaped once, this many pixels high and unhinted, so it scales exactly to any size.
constexpr double em = 1024;

/// Pango counts in 32 bits, which a longer line would overflow.
constexpr std::size_t max_line_bytes = 1500;
constexpr std::size_t max_lines = 1000;

template <auto release>
struct Releaser {
  template <typename T>
  void operator()(T* resource) const {
    release(resource);
  }
};
template <typename T, auto release = g_object_unref>
using Owned = std::unique_ptr<T, Releaser<release>>;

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

Path to_path(const cairo_path_t& source, Point centre) {
  const auto point = [centre](const cairo_path_data_t& data) {
    return Point{data.point.x - centre.x, centre.y - data.point.y} * (1 / em);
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
    const Owned<char, g_free> text(g_utf8_make_valid(request.text.c_str(), -1));
    const Owned<PangoLayout> layout(pango_layout_new(context_.get()));
    pango_layout_set_font_description(layout.get(), font(request.font));
    pango_layout_set_alignment(layout.get(), request.align == 0   ? PANGO_ALIGN_LEFT
                                             : request.align == 1 ? PANGO_ALIGN_RIGHT
                                                                  : PANGO_ALIGN_CENTER);
    pango_layout_set_text(layout.get(), text.get(), -1);
    if (pango_layout_get_unknown_glyphs_count(layout.get()) > 0 &&
        !std::exchange(warned_of_glyphs_, true)) {
      host_.warn(fmt::format("no installed font has every character of '{}'", text.get()));
    }

    PangoRectangle lines;
    pango_layout_get_extents(layout.get(), nullptr, &lines);
    const Point half = Point{lines.width / 2.0, lines.height / 2.0} * (1.0 / PANGO_SCALE);
    const Point centre =
        Point{pango_units_to_double(lines.x), pango_units_to_double(lines.y)} + half;
    const Owned<cairo_t, cairo_destroy> pen(cairo_create(surface_.get()));
    pango_cairo_layout_path(pen.get(), layout.get());
    const Owned<cairo_path_t, cairo_path_destroy> outline(cairo_copy_path(pen.get()));
    return {to_path(*outline, centre), {half * (-1 / em), half * (1 / em)}};
  }

private:
  const PangoFontDescription* font(const std::string& name) {
    auto& description = descriptions_[name];
    if (description) return description.get();
    description.reset(pango_font_description_from_string(name.c_str()));
    pango_font_description_set_absolute_size(description.get(), em * PANGO_SCALE);
    const char* wanted = pango_font_description_get_family(description.get());
    const Owned<PangoFont> found(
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
  Owned<PangoFontMap> fonts_{pango_cairo_font_map_new()};
  Owned<PangoContext> context_{pango_font_map_create_context(fonts_.get())};
  /// Unbounded, since Cairo drops the glyphs that lie far outside a surface.
  Owned<cairo_surface_t, cairo_surface_destroy> surface_{
      cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, nullptr)};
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
