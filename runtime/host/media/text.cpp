#include <fmt/format.h>

#include <algorithm>
#include <appl/standard_host.hpp>
#include <cmath>
#include <utility>

#include "runtime/host/media/letters.hpp"
#include "runtime/host/media/markup.hpp"

namespace appl {
namespace {

/// Pango counts in 32 bits, which a longer line would overflow.
constexpr std::size_t max_line_bytes = 1500;
constexpr std::size_t max_lines = 1000;

/// Larger letters reach that limit sooner.
void check_extent(std::string_view text, double greatest_size) {
  const auto most_bytes = static_cast<std::size_t>(max_line_bytes / greatest_size);
  for (std::size_t lines = 1; !text.empty(); ++lines) {
    const std::size_t length = std::min(text.find('\n'), text.size());
    if (length > most_bytes || lines > max_lines) {
      throw Failure(fmt::format("a text{} may have at most {} lines of {} bytes",
                                greatest_size > 1 ? " with such large spans" : "", max_lines,
                                most_bytes));
    }
    text.remove_prefix(std::min(length + 1, text.size()));
  }
}

}  // namespace

class StandardHost::Typesetter {
public:
  explicit Typesetter(StandardHost& host)
      : host_(host), fonts_([&host](const std::string& message) { host.warn(message); }) {}

  TextOutline shape(const TextRequest& request) {
    check_extent(request.text, 1);
    const std::string valid =
        Owned<char, g_free>(g_utf8_make_valid(request.text.c_str(), -1)).get();
    const StyledText styled = request.markup ? read_markup(valid, fonts_) : StyledText{valid};
    if (styled.greatest_size > 2) check_extent(styled.text, styled.greatest_size / 2);
    const auto add = [&](PangoAttribute* more) {
      pango_attr_list_insert_before(styled.attributes.get(), more);
    };
    const auto units = [](double ems) {
      return static_cast<int>(std::lround(ems * em * PANGO_SCALE));
    };
    if (!request.features.empty()) add(pango_attr_font_features_new(request.features.c_str()));
    if (request.letter_spacing != 0)
      add(pango_attr_letter_spacing_new(units(request.letter_spacing)));

    const GObjectOwner<PangoLayout> layout(pango_layout_new(fonts_.context()));
    pango_layout_set_font_description(layout.get(), fonts_.description_of(request.font));
    pango_layout_set_attributes(layout.get(), styled.attributes.get());
    if (request.wrap > 0)
      pango_layout_set_width(layout.get(), units(std::min<double>(request.wrap, max_line_bytes)));
    pango_layout_set_text(layout.get(), styled.text.c_str(), -1);
    if (pango_layout_get_unknown_glyphs_count(layout.get()) > 0 &&
        !std::exchange(warned_of_glyphs_, true))
      host_.warn(
          fmt::format("no installed font has every character of '{}' as an outline", styled.text));
    return trace_letters(layout.get(), request, glyphs_);
  }

private:
  StandardHost& host_;
  Fonts fonts_;
  MergedGlyphs glyphs_;
  bool warned_of_glyphs_ = false;
};

StandardHost::StandardHost(Grants own_grants) : FileHost(std::move(own_grants)) {}
StandardHost::~StandardHost() = default;

TextOutline StandardHost::shape_text(const TextRequest& request) {
  if (!typesetter_) typesetter_ = std::make_unique<Typesetter>(*this);
  return typesetter_->shape(request);
}

}  // namespace appl
