#include "runtime/host/media/svg/runs.hpp"

#include <fmt/format.h>

#include "runtime/frame/path.hpp"
#include "runtime/host/media/svg/values.hpp"

namespace appl::svg {
namespace {

/// A host shapes only so long a line.
constexpr std::size_t most_bytes_at_once = 1000;

bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

/// As the host describes a font: families, a comma, and then styles.
std::string font_of(const Style& style) {
  std::string font;
  for (const std::string_view family : pieces_of(style["font-family"], ",")) {
    if (family.find('@') == std::string_view::npos)
      font += fmt::format("{},", trimmed(family, "'\" "));
  }
  // Every system has its own stand-ins for these, and a list of fonts is not warned of.
  if (font == "Helvetica," || font == "Arial,") font += "sans-serif,";
  if (font.empty() || font == "Times," || font == "Times New Roman,") font += "serif,";
  if (style["font-style"].starts_with("italic") || style["font-style"].starts_with("oblique"))
    font += " italic";
  if (style["font-stretch"].ends_with("condensed")) font += " condensed";
  const std::string_view weight = style["font-weight"];
  const double number = weight.starts_with("bold") ? 700
                        : weight == "lighter"      ? 300
                                                   : length_of(weight, 0).value_or(400);
  return fmt::format("{} weight={:.0f}", font, std::clamp(number, 100.0, 1000.0));
}

}  // namespace

std::vector<std::string_view> characters_of(std::string_view text) {
  std::vector<std::string_view> characters;
  for (std::size_t start = 0, end = 1; start < text.size(); start = end++) {
    while (end < text.size() && continues_character(text[end])) ++end;
    characters.push_back(text.substr(start, end - start));
  }
  return characters;
}

Run shaped(Importer& importer, std::string_view text, const Style& style) {
  const double size = style.font_size;
  const double letter_gap = length_of(style["letter-spacing"], size, size).value_or(0);
  const double word_gap = length_of(style["word-spacing"], size, size).value_or(0);
  TextRequest request{"", font_of(style)};
  if (letter_gap != 0) request.features = "liga=0";
  if (style["font-variant"] == "small-caps") request.features = "smcp";
  Run run;
  std::size_t character = 0;
  while (!text.empty()) {
    std::size_t end = std::min(text.size(), most_bytes_at_once);
    while (end < text.size() && continues_character(text[end])) ++end;
    request.text = text.substr(0, end);
    text.remove_prefix(end);
    const TextOutline outline = importer.import.host.shape_text(request);
    importer.count_points(outline.path.points.size() + outline.letters.size());
    std::vector<std::pair<const TextOutline::Letter*, std::size_t>> letters;
    for (const TextOutline::Letter& letter : outline.letters)
      letters.emplace_back(&letter,
                           std::exchange(character, character + characters_of(letter.text).size()));
    std::ranges::stable_sort(letters, {}, [](const auto& each) { return each.first->left; });
    double gaps = 0;
    for (const auto& [letter, first_character] : letters) {
      Run::Glyph& glyph = run.glyphs.emplace_back(
          Run::Glyph{{},
                     run.width + gaps + size * (letter->left - outline.box.low.x),
                     size * letter->advance,
                     first_character});
      append(glyph.outline, *letter->path,
             Transform{.xx = size, .yy = -size} * shift_by({-letter->left, -outline.baseline}));
      gaps += letter_gap + (letter->text == " " ? word_gap : 0);
    }
    run.width += gaps + size * outline.box.size().x;
    run.ascent = std::max(run.ascent, size * (outline.box.high.y - outline.baseline));
    run.descent = std::max(run.descent, size * (outline.baseline - outline.box.low.y));
  }
  return run;
}

Path rules_along(const Run& run, const Style& style) {
  const double size = style.font_size;
  Path rules;
  for (const auto& [name, top] : {std::pair{"underline", 0.08 * size},
                                  {"line-through", -0.3 * size},
                                  {"overline", -run.ascent}}) {
    if (style["text-decoration"].find(name) != std::string_view::npos)
      append(rules, box_path({{0, top}, {run.width, top + size / 16}}));
  }
  return rules;
}

}  // namespace appl::svg
