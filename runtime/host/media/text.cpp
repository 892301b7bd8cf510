#include <fmt/format.h>

#include <algorithm>
#include <appl/standard_host.hpp>
#include <cmath>
#include <utility>

#include "runtime/host/media/decoration.hpp"
#include "runtime/host/media/emoji.hpp"
#include "runtime/host/media/letters.hpp"
#include "runtime/host/media/markup.hpp"
#include "runtime/host/media/tex/formulas.hpp"
#include "runtime/host/media/tex/guessing.hpp"
#include "runtime/host/media/tex/running.hpp"
#include "runtime/host/media/text_limits.hpp"

namespace appl {
namespace {

int units(double ems) { return static_cast<int>(std::lround(ems * em * PANGO_SCALE)); }

void add_room(PangoAttrList* attributes, std::size_t begin, std::size_t end, const Box& box) {
  const PangoRectangle room{0, units(-box.high.y), units(box.high.x), units(box.size().y)};
  PangoAttribute* shape = pango_attr_shape_new(&room, &room);
  shape->start_index = begin;
  shape->end_index = end;
  pango_attr_list_insert(attributes, shape);
}

}  // namespace

class StandardHost::Typesetter {
public:
  explicit Typesetter(StandardHost& host)
      : host_(host), fonts_([&host](const std::string& message) { host.warn(message); }) {}

  /// If `must_be_whole`, a character that no font has is refused, and not only warned of.
  TextOutline shape(const TextRequest& request, bool must_be_whole) {
    check_extent(request.text, 1);
    std::string valid = Owned<char, g_free>(g_utf8_make_valid(request.text.c_str(), -1)).get();
    Inlays inlays;
    const Inlays::Setter set_maths = [&](const std::string& tex) {
      return host_.typeset_formula({tex, request.preamble});
    };
    valid = inlays.take_from(
        valid, request.emoji ? emoji_.find(valid, request.font) : std::vector<EmojiFinder::Found>(),
        request.maths ? set_maths : nullptr);
    StyledText styled = request.markup ? read_markup(valid, fonts_) : StyledText{valid};
    if (!inlays.empty())
      inlays.make_room(styled.text, line_of(request.font),
                       std::bind_front(add_room, styled.attributes.get()));
    if (styled.greatest_size > 2) check_extent(styled.text, styled.greatest_size / 2);
    const auto add = [&](PangoAttribute* more) {
      pango_attr_list_insert_before(styled.attributes.get(), more);
    };
    if (!request.features.empty()) add(pango_attr_font_features_new(request.features.c_str()));
    if (request.letter_spacing != 0)
      add(pango_attr_letter_spacing_new(units(request.letter_spacing)));

    const GObjectOwner<PangoLayout> layout(pango_layout_new(fonts_.context()));
    pango_layout_set_font_description(layout.get(), fonts_.description_of(request.font));
    pango_layout_set_attributes(layout.get(), styled.attributes.get());
    if (request.wrap > 0)
      pango_layout_set_width(layout.get(), units(std::min<double>(request.wrap, max_line_bytes)));
    pango_layout_set_wrap(layout.get(), PANGO_WRAP_WORD_CHAR);
    pango_layout_set_text(layout.get(), styled.text.c_str(), -1);
    if (pango_layout_get_unknown_glyphs_count(layout.get()) > 0) {
      const std::string lack =
          fmt::format("no installed font has every character of '{}' as an outline", styled.text);
      if (must_be_whole) throw Failure(lack);
      if (!std::exchange(warned_of_glyphs_, true)) host_.warn(lack);
    }
    return trace_letters(layout.get(), request, inlays, glyphs_);
  }

private:
  Box line_of(const std::string& font) {
    const Owned<PangoFontMetrics, pango_font_metrics_unref> metrics(
        pango_context_get_metrics(fonts_.context(), fonts_.description_of(font), nullptr));
    return {{0, -in_ems(pango_font_metrics_get_descent(metrics.get()))},
            {0, in_ems(pango_font_metrics_get_ascent(metrics.get()))}};
  }

  StandardHost& host_;
  Fonts fonts_;
  EmojiFinder emoji_;
  MergedGlyphs glyphs_;
  bool warned_of_glyphs_ = false;
};

StandardHost::StandardHost(Grants own_grants)
    : FileHost(std::move(own_grants)),
      formulas_(std::make_unique<tex::Formulas>(*this, [this](const TextRequest& request) {
        return typesetter().shape(request, true);
      })) {}
StandardHost::~StandardHost() = default;

StandardHost::Typesetter& StandardHost::typesetter() {
  if (!typesetter_) typesetter_ = std::make_unique<Typesetter>(*this);
  return *typesetter_;
}

TextOutline StandardHost::shape_text(const TextRequest& request) {
  return typesetter().shape(request, false);
}

bool StandardHost::has_tex() { return tex::is_installed(); }

std::shared_ptr<const Formula> StandardHost::typeset_formula(const FormulaRequest& request) {
  if (!grants.tex) throw Failure(grants.giver + " lets no script start TeX");
  return formulas_->get(request);
}

void StandardHost::expect_formula(const std::string& text, bool is_sure) {
  for (std::string& tex : is_sure ? std::vector{text} : tex::likely_formulas(text))
    formulas_->expect(std::move(tex));
}

}  // namespace appl
