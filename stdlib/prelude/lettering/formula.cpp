// Making formulas.
#include "stdlib/prelude/lettering/formula.hpp"

#include "runtime/frame/gradient.hpp"
#include "runtime/frame/path.hpp"
#include "runtime/picture/outline.hpp"
#include "stdlib/prelude/lettering/lettering.hpp"
#include "stdlib/prelude/shapes/members.hpp"
#include "stdlib/prelude/shapes/path.hpp"

namespace appl::stdlib {
namespace {

/// As it stands between single quotes.
std::string with_quotes_doubled(std::string_view text) {
  std::string literal;
  for (const char byte : text) literal.append(byte == '\'' ? 2 : 1, byte);
  return literal;
}

Box ink_of(const Formula& set) {
  Box box;
  for (const Formula::Glyph& glyph : set.glyphs) box.include(bounds(*glyph.path));
  return box;
}

Box bounds_of_glyph(const Picture& glyph) {
  const auto& shape = *glyph.to<Freeform>();
  return bounds(*shape.path, vm::to_transform(glyph.placement()) * scale_by(shape.size));
}

Box bounds_of_glyphs(Picture& formula) {
  Box box;
  for (const Picture* glyph : glyphs_of(formula)) box.include(bounds_of_glyph(*glyph));
  return box;
}

/// The first = on the baseline, or else the first other relation there, or else null.
const Picture* main_relation(Picture& formula) {
  const Picture* first = nullptr;
  for (const Picture* glyph : glyphs_of(formula)) {
    const Symbol& symbol = symbol_of(glyph);
    if (!symbol.is_relation || std::abs(symbol.level.value_or(1)) > 1e-3) continue;
    if (symbol.name.starts_with("61/")) return glyph;
    if (!first) first = glyph;
  }
  return first;
}

/// Each takes the formula's own style, and is placed at the centre of its ink.
void add_glyphs(vm::Scene& scene, Picture& formula, const Formula& set) {
  const Spelled& content = *formula.to<Spelled>();
  const double size = std::max(content.font_size, Spelled::least_size);
  const Box ink = ink_of(set);
  for (const Formula::Glyph& glyph : set.glyphs) {
    allow_stop();
    const Point centre = bounds(*glyph.path).centre();
    const Transform own = scale_by(size) * shift_by(centre * -1);
    const Freeform shape{transformed(*glyph.path, own),
                         std::make_shared<const Symbol>(glyph.symbol)};
    vm::Style& style = add_member(scene, formula, shape, (content.start + centre) * size).style;
    style = {
        glyph.symbol.colour ? Paint{*glyph.symbol.colour} : carried(formula.style.fill, ink, own),
        carried(formula.style.stroke, ink, own), formula.style.thickness};
    style.intensity = formula.style.intensity;
    style.pen = formula.style.pen;
  }
}

Value new_formula(const Call& call) {
  vm::Scene& scene = call.machine.scene;
  Spelled content(Spelled::Form::Formula, call.text(1), Lettering::first_size);
  content.preamble = scene.theme.preamble;
  const auto set = typeset(call.machine, {content.text, content.preamble});
  content.start = ink_of(*set).centre() * -1;
  content.width = set->width;
  Picture& picture = scene.make_in(call.machine.context(), std::move(content), call.point(2));
  add_glyphs(scene, picture, *set);
  return &picture;
}

}  // namespace

std::shared_ptr<const Formula> typeset(vm::Machine& machine, const FormulaRequest& request) {
  try {
    return machine.host.typeset_formula(request);
  } catch (const TexFailure& failure) {
    fail_at_tex(machine, failure);
  }
}

void fail_at_tex(vm::Machine& machine, const TexFailure& failure) {
  vm::ScriptError error(failure.what(), "", true);
  error.located = true;
  machine.locate(error.diagnostic, machine.agenda.current());
  lang::Span& span = error.diagnostic.span;
  const std::string_view tex = failure.tex;
  const std::string literal = with_quotes_doubled(tex);
  const std::string_view source = span.file ? std::string_view(span.file->text) : "";
  std::size_t start = source.find(literal, span.begin);
  if (start >= std::max<std::size_t>(span.end, source.find('\n', span.begin))) {
    start = source.rfind("'" + literal + "'", span.begin);
    if (start != std::string_view::npos) {
      ++start;
      error.diagnostic.trail.insert(error.diagnostic.trail.begin(),
                                    "set at " + lang::describe(span));
    }
  }
  const std::string_view before = tex.substr(0, failure.at);
  if (start == std::string_view::npos) {
    const std::string_view read = tex.substr(0, failure.at + failure.length);
    error.diagnostic.help = fmt::format("TeX had read: {}", read.substr(read.rfind('\n') + 1));
  } else {
    span.begin = start + with_quotes_doubled(before).size();
    span.end = span.begin + with_quotes_doubled(tex.substr(failure.at, failure.length)).size();
  }
  throw std::move(error);
}

Picture& formula_of(const Call& call) {
  Picture& picture = call.picture(0);
  if (!has_form(picture, Spelled::Form::Formula)) vm::fail_kind(call[0], call.word, "a formula");
  call.machine.bindings.refresh(picture, vm::Outline);
  return picture;
}

Picture& reworded(vm::Machine& machine, Picture& formula, const std::string& tex) {
  complete_stored_formulas(machine, formula);
  Spelled content = *formula.to<Spelled>();
  content.text = tex;
  const auto set = typeset(machine, {tex, content.preamble});
  // A number that changes must not shake the rest, though the ink of a 1 is narrow.
  const bool stays = std::abs(std::exchange(content.width, set->width) - set->width) < 1e-4;
  Picture& goal = machine.scene.make(content);
  goal.style = formula.style;
  add_glyphs(machine.scene, goal, *set);
  const vm::Anchoring& anchoring = formula.anchoring;
  if (stays && content.align != Spelled::Align::Relation) return goal;
  if (anchoring.by == vm::Anchoring::By::Bounds) {
    shift_members(goal, vm::anchor_in(anchoring, bounds_of_glyphs(goal)) * -1);
  } else {
    shift_members(goal, {-aligning_x(goal, content.align) - anchoring.point.x, 0});
  }
  return goal;
}

Glyphs glyphs_of(Picture& formula) {
  Glyphs glyphs;
  for (const Value each : formula.members().items) {
    auto& member = each.as<Picture>();
    const auto* shape = member.to<Freeform>();
    if (shape && shape->symbol && member.origin() == &formula) glyphs.push_back(&member);
  }
  return glyphs;
}

const Symbol& symbol_of(const Picture* glyph) { return *glyph->to<Freeform>()->symbol; }

double aligning_x(Picture& formula, Spelled::Align align) {
  const Picture* relation = align == Spelled::Align::Relation ? main_relation(formula) : nullptr;
  const Box box = relation ? bounds_of_glyph(*relation) : bounds_of_glyphs(formula);
  if (!box.empty() && align == Spelled::Align::Left) return box.low.x;
  if (!box.empty() && align == Spelled::Align::Right) return box.high.x;
  return box.centre().x;
}

void shift_members(Picture& formula, Point by) {
  for (const Value each : formula.members().items) {
    auto& member = each.as<Picture>();
    if (member.origin() == &formula && !member.is_placeless())
      member.place().at = member.placement().at + by;
  }
  formula.change<Spelled>().note_shift(by);
}

void install_formula(Library& library) {
  library.maker("NEWFORMULA P.0 as tex at x,y = 0,0", new_formula).constructs();
  library.command("PREAMBLE tex", [](const Call& call) {
    // Tried at once, so that its mistakes are not laid at a formula's door.
    typeset(call.machine, {"", call.text(0)});
    call.machine.scene.theme.preamble = call.text(0);
  });
  library.command("TYPESET TEXS", [](const Call& call) {
    for (const Value tex : call.list(0).items)
      call.machine.host.expect_formula(vm::to_text(tex, call.word), true);
  });
}

}  // namespace appl::stdlib
