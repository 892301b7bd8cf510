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
  Symbol symbol{.name = glyph.at("name"), .sign = glyph.at("sign"), .is_relation = glyph.at("isRelation")};
  if (glyph.contains("level")) symbol.level = glyph["level"].get<double>();
  if (glyph.contains("colour")) symbol.colour = parse_colour(glyph["colour"].get<std::string>());
  for (const Json& term : glyph.at("terms")) symbol.terms.push_back({term.at("name"), term.at("number")});
  return symbol;
}

/// A character that MathJax has no outline for is taken from our own fonts.
Path outline_of(const Json& glyph, Host& host) {
  Path path;
  if (glyph.contains("path")) {
    read_path_data(glyph["path"].get<std::string>(), path);
    return path;
  }
  const TextOutline words = host.shape_text({.text = glyph.at("name"), .font = "serif"});
  append(path, words.path, shift_by({-words.box.low.x, -words.baseline}));
  return path;
}

Formula formula_of(const Json& drawing, Host& host) {
  Formula formula{.width = drawing.at("width")};
  for (const Json& glyph : drawing.at("glyphs")) {
    const auto [xx, yx, xy, yy, dx, dy] = glyph.at("placing").get<std::array<double, 6>>();
    Path path = *transformed(outline_of(glyph, host), {xx, yx, xy, yy, dx, dy});
    if (path.points.empty()) continue;
    // Only the straight middles of tall brackets are clipped, so it is enough to pull their ends in.
    if (glyph.contains("clip")) {
      const auto [left, bottom, right, top] = glyph["clip"].get<std::array<double, 4>>();
      for (Point& point : path.points) point = {std::clamp(point.x, left, right), std::clamp(point.y, bottom, top)};
    }
    Symbol symbol = symbol_of(glyph);
    symbol.size = length(bounds(path).size());
    formula.glyphs.push_back({std::make_shared<const Path>(std::move(path)), {dx, dy}, std::move(symbol)});
  }
  return formula;
}

}  // namespace

std::shared_ptr<const Formula> Typesetter::set_formula(const FormulaRequest& request, Host& host) {
  constexpr std::size_t most_known = 5000;
  if (formulas_.size() > most_known) formulas_.clear();
  if (const auto known = formulas_.find(request); known != formulas_.end()) return known->second;
  const std::string tex = tex::plain_tex(request.tex, [](std::string_view words, std::string_view /*style*/) {
    return std::string(words);
  });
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
