#include "runtime/host/media/svg/spans.hpp"

#include <fmt/format.h>

#include "runtime/host/media/svg/runs.hpp"
#include "runtime/host/media/svg/values.hpp"

namespace appl::svg {
namespace {

using enum Style::Axis;

bool keeps_spaces(const Span& span) {
  const std::string_view rule = span.setting.style["white-space"];
  return rule == "pre" || rule == "pre-wrap" || rule == "break-spaces";
}

double rise_of(const Style& style) {
  const std::string_view shift = style["baseline-shift"];
  if (shift == "super") return 0.55 * style.font_size;
  if (shift == "sub") return -0.55 * style.font_size;
  return length_of(shift, style.font_size, style.font_size).value_or(0);
}

}  // namespace

Spans::Spans(Importer& importer, const Element* element, const Setting& own) : importer_(importer) {
  add_span({element, own, nullptr, rise_of(own.style)});
  if (!characters.empty() && characters.back().text == " " &&
      !keeps_spaces(*characters.back().span))
    characters.pop_back();
  for (Span& span : spans) {
    span.end = std::min(span.end, characters.size());
    place_characters(span);
  }
}

void Spans::add_span(Span made) {
  Span& span = spans.emplace_back(std::move(made));
  if (span.element->tag == "textPath") span.on_path = &span;
  span.first = characters.size();
  add_text(span.element->text, span);
  for (const Element* child : span.element->children) {
    if (child->tag == "tspan" || child->tag == "a" || child->tag == "textPath") {
      const Importer::Visit visit(importer_, child, span.setting);
      const Style& style = visit.setting.style;
      if (style["display"] != "none")
        add_span({child, visit.setting, span.on_path, span.rise + rise_of(style)});
    } else if (child->tag == "tref" || child->tag == "altGlyph") {
      importer_.document.unsupported.insert(fmt::format("<{}>", child->tag));
    }
    add_text(child->tail, span);
  }
  span.end = characters.size();
}

void Spans::add_text(std::string_view text, const Span& span) {
  importer_.count_points(text.size());
  for (std::string_view character : characters_of(text)) {
    if (trimmed(character).empty()) character = " ";
    const bool follows_space = characters.empty() || characters.back().text == " ";
    if (character != " " || !follows_space || keeps_spaces(span))
      characters.push_back({character, &span});
  }
}

void Spans::place_characters(const Span& span) {
  const auto spread = [&](const char* name, Style::Axis axis,
                          std::optional<double> Character::*field) {
    std::size_t at = span.first;
    for (const std::string_view piece : pieces_of(span.element->attribute(name), " ,\t\r\n")) {
      if (at < span.end) characters[at++].*field = span.setting.style.length(piece, axis);
    }
    return at;
  };
  spread("x", X, &Character::x);
  spread("y", Y, &Character::y);
  spread("dx", X, &Character::dx);
  spread("dy", Y, &Character::dy);
  // The last angle goes for the rest.
  const std::size_t turned = spread("rotate", X, &Character::rotation);
  for (std::size_t at = turned; turned > span.first && at < span.end; ++at)
    characters[at].rotation = characters[turned - 1].rotation;
}

}  // namespace appl::svg
