// Formulas, from the glyphs that src/maths finds in MathJax's drawing.
#include <nlohmann/json.hpp>

#include "runtime/frame/colour.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/frame/path_data.hpp"
#include "runtime/host/media/tex/plain_tex.hpp"
#include "web/engine/supplies.hpp"
#include "web/engine/typesetter.hpp"

namespace appl::web {
namespace {

using Json = nlohmann::json;

Symbol symbol_of(const Json& glyph) {
  Symbol symbol{
      .name = glyph.at("name"), .sign = glyph.at("sign"), .is_relation = glyph.at("isRelation")};
  if (glyph.contains("level")) symbol.level = glyph["level"].get<double>();
  if (glyph.contains("colour")) symbol.colour = parse_colour(glyph["colour"].get<std::string>());
  for (const Json& term : glyph.at("terms"))
    symbol.terms.push_back({term.at("name"), term.at("number")});
  return symbol;
}

/// Words that MathJax has no outlines for are taken from our own fonts.
void add_words(const Json& glyph, const Transform& placing, Host& host, Formula& formula) {
  const TextOutline words = host.shape_text({.text = glyph.at("name"), .font = "serif"});
  const Transform onto = placing * shift_by({-words.box.low.x, -words.baseline});
  for (const TextOutline::Letter& letter : words.letters) {
    formula.glyphs.push_back(
        {transformed(*letter.path, onto), onto({letter.left, words.baseline}), symbol_of(glyph)});
    formula.glyphs.back().symbol.name = letter.text;
  }
}

void add_outline(const Json& glyph, const Transform& placing, Formula& formula) {
  Path own;
  read_path_data(glyph["path"].get<std::string>(), own);
  Path path = *transformed(own, placing);
  // Only the straight middles of tall brackets are clipped, so it is enough to pull their ends in.
  if (glyph.contains("clip")) {
    const auto [left, bottom, right, top] = glyph["clip"].get<std::array<double, 4>>();
    for (Point& point : path.points)
      point = {std::clamp(point.x, left, right), std::clamp(point.y, bottom, top)};
  }
  formula.glyphs.push_back(
      {std::make_shared<const Path>(std::move(path)), placing({}), symbol_of(glyph)});
}

Formula formula_of(const Json& drawing, Host& host) {
  Formula formula{.width = drawing.at("width")};
  for (const Json& glyph : drawing.at("glyphs")) {
    const auto [xx, yx, xy, yy, dx, dy] = glyph.at("placing").get<std::array<double, 6>>();
    if (glyph.contains("path")) {
      add_outline(glyph, {xx, yx, xy, yy, dx, dy}, formula);
    } else {
      add_words(glyph, {xx, yx, xy, yy, dx, dy}, host, formula);
    }
  }
  std::erase_if(formula.glyphs,
                [](const Formula::Glyph& glyph) { return glyph.path->points.empty(); });
  for (Formula::Glyph& glyph : formula.glyphs)
    glyph.symbol.size = length(bounds(*glyph.path).size());
  return formula;
}

}  // namespace

std::shared_ptr<const Formula> Typesetter::set_formula(const FormulaRequest& request, Host& host) {
  constexpr std::size_t most_known = 5000;
  if (formulas_.size() > most_known) formulas_.clear();
  if (const auto known = formulas_.find(request); known != formulas_.end()) return known->second;
  const std::string tex = tex::plain_tex(
      request.tex,
      [](std::string_view words, std::string_view /*style*/) { return std::string(words); });
  const Json drawing = Json::parse(ask_for(Supply::Formula, Json({tex, request.preamble}).dump()));
  if (drawing.contains("mistake")) {
    const std::string culprit = drawing.value("culprit", "");
    const std::size_t at = culprit.empty() ? std::string::npos : request.tex.find(culprit);
    throw TexFailure(drawing["mistake"], request.tex, at == std::string::npos ? 0 : at,
                     at == std::string::npos ? request.tex.size() : culprit.size());
  }
  return formulas_[request] = std::make_shared<const Formula>(formula_of(drawing, host));
}

}  // namespace appl::web
