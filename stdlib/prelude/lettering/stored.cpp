// Formulas from version 1 of saved data, which has only the outline and name of each glyph.
#include "runtime/frame/path.hpp"
#include "stdlib/prelude/lettering/formula.hpp"
#include "stdlib/prelude/shapes/path.hpp"

namespace appl::stdlib {
namespace {

void complete(vm::Machine& machine, Picture& formula) {
  const Glyphs glyphs = glyphs_of(formula);
  if (glyphs.empty()) return;
  const auto set = typeset(machine, {formula.to<Spelled>()->text});
  auto& content = formula.change<Spelled>();
  content.width = set->width;
  // Some may have been deleted, or moved.
  std::vector<Point> starts;
  auto next = set->glyphs.begin();
  for (Picture* glyph : glyphs) {
    const auto like = std::find_if(next, set->glyphs.end(), [&](const Formula::Glyph& each) {
      return each.symbol.name == symbol_of(glyph).name;
    });
    if (like == set->glyphs.end()) continue;
    next = like + 1;
    glyph->change<Freeform>().symbol = std::make_shared<const Symbol>(like->symbol);
    starts.push_back(glyph->placement().at *
                         (1 / std::max(content.font_size, Spelled::least_size)) -
                     bounds(*like->path).centre());
  }
  std::ranges::sort(starts, {}, &Point::y);
  if (!starts.empty()) content.start = starts[starts.size() / 2];
}

}  // namespace

void complete_stored_formulas(vm::Machine& machine, Picture& picture) {
  for (Picture* each : machine.scene.reach(picture, vm::Scene::Reach::Groups)) {
    if (has_form(*each, Spelled::Form::Formula) && each->to<Spelled>()->width == 0)
      complete(machine, *each);
  }
}

}  // namespace appl::stdlib
