// Giving a formula other TeX.
#include "stdlib/prelude/morphing/rewording.hpp"

#include "runtime/picture/placement.hpp"
#include "runtime/vm/print.hpp"
#include "stdlib/prelude/morphing/likeness.hpp"
#include "stdlib/prelude/morphing/matching.hpp"

namespace appl::stdlib {
namespace {

/// A colour that the old TeX gave is not kept, and one that the new TeX gives wins. A gradient
/// spans the whole formula, so it has been spread afresh.
void keep_looks(const Picture& old, Picture& fresh) {
  const vm::Style own = std::exchange(fresh.style, old.style);
  const bool was_from_tex = symbol_of(&old).colour == old.style.fill.colour;
  if (was_from_tex || symbol_of(&fresh).colour || old.style.fill.gradient)
    fresh.style.fill = own.fill;
  if (old.style.stroke.gradient) fresh.style.stroke = own.stroke;
  fresh.hidden = old.hidden;
}

std::vector<Trip> trips_to(vm::Machine& machine, Picture& formula, Picture& goal,
                           const Matching& matching) {
  std::vector<Trip> trips = pair_glyphs(machine, formula, goal, matching);
  std::unordered_set<const Picture*> dressed;
  for (const Trip& trip : trips) {
    const Picture* old = trip.from ? trip.from : trip.fellow;
    if (old && trip.to && dressed.insert(trip.to).second) keep_looks(*old, *trip.to);
  }
  return trips;
}

void set_tex(const Call& call) {
  Picture& formula = call.picture(0);
  if (!has_form(formula, Spelled::Form::Formula)) vm::fail_kind(call[0], call.word, "a formula");
  const std::string tex = vm::to_string(call[1]);
  if (tex == formula.to<Spelled>()->text) return;
  Picture& goal = reworded(call.machine, formula, tex);
  take_trips(call.machine, formula, goal, trips_to(call.machine, formula, goal, {}));
}

/// A still copy that is placed by its equals sign.
Value new_step(const Call& call) {
  vm::Scene& scene = call.machine.scene;
  Picture& last = call.picture(1);
  if (!has_form(last, Spelled::Form::Formula))
    vm::fail_kind(call[1], "DERIVE", "a formula to start from");
  complete_stored_formulas(call.machine, last);
  Picture& step = likeness_of(call.machine, last);
  const Point sign{aligning_x(step, Spelled::Align::Relation), 0};
  step.place().at = vm::to_transform(step.placement())(sign);
  shift_members(step, sign * -1);
  step.change<Spelled>().align = Spelled::Align::Relation;
  step.anchoring = {};
  if (last.group) {
    scene.put(*last.group, step);
  } else {
    scene.join_context(step, call.machine.context());
  }
  return &step;
}

std::span<const Value> one_or_more(const Value& value) {
  return value.is_aggregate() ? std::span<const Value>(value.as<vm::Aggregate>().items)
                              : std::span(&value, 1);
}

/// Calls `visit` with each key and its value.
template <typename Visit>
void for_each_keyed(Value list, std::string_view example, Visit visit) {
  const vm::List& entries = vm::to_list(list, "MORPH");
  for (std::size_t at = 0; at < entries.items.size(); ++at) {
    if (!entries.key_at(at))
      vm::fail_kind(list, "MORPH", fmt::format("keys here, as in {}", example));
    visit(*entries.key_at(at), entries.items[at]);
  }
}

}  // namespace

Matching matching_in(const Call& call, std::size_t first) {
  Matching matching;
  for_each_keyed(call[first], "['old': 'new']", [&](const std::string& from, const Value& goals) {
    for (const Value to : one_or_more(goals))
      matching.pairs.emplace_back(from, vm::to_text(to, "MORPH"));
  });
  if (call[first + 1].is_aggregate()) {
    for_each_keyed(call[first + 1], "['term': 90deg]", [&](const std::string& name, Value arc) {
      matching.arcs.emplace_back(name, vm::to_finite(arc, "MORPH's arc"));
    });
  } else {
    matching.arc = vm::to_finite(call[first + 1], "MORPH's arc");
  }
  const std::span<const Value> manners = one_or_more(call.values[first + 2]);
  if (manners.empty() || manners.size() > 2)
    vm::fail_kind(call[first + 2], "MORPH", "one manner, or one for going and one for coming");
  const auto manner = [](Value name) {
    const vm::Attribute row{
        .word = "MORPH's manner", .access = {.first = vm::Choice{}}, .choices = Matching::manners};
    return static_cast<Matching::Manner>(std::get<vm::Choice>(to_setting(row, name)).index);
  };
  matching.going = manner(manners.front());
  matching.coming = manner(manners.back());
  return matching;
}

void plan_rewording(vm::Machine& machine, Picture& formula, const std::string& tex,
                    const Matching& matching, Morphings& all) {
  vm::Bindings::release(formula, machine.attribute("TEX").family, vm::NoFacets);
  Picture& goal = reworded(machine, formula, tex);
  plan_trips(machine, formula, goal, trips_to(machine, formula, goal, matching), matching, all);
}

void install_rewording(Library& library) {
  library
      .attribute(
          "TEX of P.0",
          [](const Call& call) { return text_value(call, formula_of(call).to<Spelled>()->text); })
      .gives(Kind::Text)
      .reads(vm::Outline)
      .writes(vm::Outline)
      .set_by(set_tex);
  library.function("_ISFORMULA(P.0)", [](const Call& call) {
    return Value::truth(has_form(call.picture(0), Spelled::Form::Formula));
  });
  library.maker("NEW_STEP P.0 from P.last", new_step).constructs();
  library
      .function(
          "_LIKENESS(P.0)",
          [](const Call& call) -> Value { return &likeness_of(call.machine, call.picture(0)); })
      .gives(Kind::Picture);
}

}  // namespace appl::stdlib
