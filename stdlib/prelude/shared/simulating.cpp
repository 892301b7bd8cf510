#include "stdlib/prelude/shared/simulating.hpp"

#include "runtime/frame/path.hpp"
#include "runtime/picture/placement.hpp"
#include "runtime/vm/print.hpp"

namespace appl::stdlib {

void put_at(vm::Scene& scene, Picture& picture, Point place) {
  if (!picture.origin() || picture.fixed) return;
  picture.place().at =
      vm::to_transform(vm::placement_in(scene.system_origin(), *picture.origin()))(place);
}

vm::Reference& Attributes::reference(const std::string& word) const {
  const lang::UnitId module = machine_.activation().span().file->unit;
  return machine_.reference(machine_.vocabulary.find(lang::Role::Attribute, word, module).value());
}

Value Attributes::operator[](const std::string& word) const {
  return machine_.get(reference(word), &picture_);
}

void Attributes::set(const std::string& word, Value value) const {
  machine_.store(reference(word), &picture_, value);
}

void Attributes::refuse(const std::string& word, std::string_view wanted) const {
  vm::fail(fmt::format("the {} of {} must be {}, not {:.60}", word, name_of(machine_, picture_),
                       wanted, vm::to_string((*this)[word])));
}

double Attributes::number(const std::string& word, double least, double most) const {
  const Value value = (*this)[word];
  if (!value.is_number() || !(value.number() >= least && value.number() <= most))
    refuse(word, fmt::format("a number from {} to {}", least, most));
  return value.number();
}

double Attributes::amount(const std::string& word, double least, double most) const {
  const Value value = (*this)[word];
  const bool overshoots = under_way_ && value.is_number() && std::isfinite(value.number()) &&
                          (value.number() < least || most == 1);
  return overshoots ? std::clamp(value.number(), least, most) : number(word, least, most);
}

Point Attributes::pair(const std::string& word, double most) const {
  const std::vector<Value> items = all(word);
  const auto fits = [&](Value item) { return item.is_number() && std::abs(item.number()) <= most; };
  if (items.size() != 2 || !std::ranges::all_of(items, fits))
    refuse(word, fmt::format("a pair of numbers from {} to {}", -most, most));
  return {items[0].number(), items[1].number()};
}

std::vector<Value> Attributes::all(const std::string& word) const {
  const Value value = (*this)[word];
  if (value.is_aggregate() || (value.is_picture() && value.as<Picture>().is_collection()))
    return vm::to_list(value, word).items.copy();
  return value.is_none() ? std::vector<Value>() : std::vector{value};
}

const vm::Items& row_of(const Call& call, Value row, std::size_t size) {
  const vm::Items& items = vm::to_list(row, call.word).items;
  if (items.size() != size) vm::fail_kind(row, call.word, fmt::format("{} elements", size));
  return items;
}

namespace {

/// Whether it has joined something shared, and is not resting.
bool takes_part(const vm::Machine& machine, const Picture& picture) {
  return std::ranges::any_of(picture.behaviours, [&](const vm::Object* behaviour) {
    const auto& hook = static_cast<const vm::Strand&>(*behaviour);
    return hook.duty == vm::Strand::Duty::Joins && !machine.agenda.is_resting(hook);
  });
}

}  // namespace

void install_simulating(Library& library) {
  library.function("_NAMEOF(P.0)", [](const Call& call) {
    return text_value(call, name_of(call.machine, call.picture(0)));
  });
  library.function("_GONE(P.0)", [](const Call& call) {
    return Value::truth(call.machine.scene.is_gone(call.picture(0)));
  });
  library.command("_WATCH during P.0 as duty with @action", [](const Call& call) {
    const auto duty = static_cast<vm::Strand::Duty>(choice(call, 1, vm::Strand::duty_names));
    call.machine.agenda.give_behaviour(call.picture(0), duty, call[2].as<vm::Closure>());
  });
  library.function("_TAKESPART(P.0)", [](const Call& call) {
    return Value::truth(takes_part(call.machine, call.picture(0)));
  });
  library.command("_PRUNE P.list", [](const Call& call) {
    Picture& list = call.picture(0);
    list.members().erase_if([&](Value each) {
      auto& member = each.as<Picture>();
      if (takes_part(call.machine, member)) return false;
      std::erase(member.holders, &list);
      return true;
    });
  });
  library.command("_PUT P.0 at x,y", [](const Call& call) {
    put_at(call.machine.scene, call.picture(0), call.point(1));
  });
  // Unlike PUT, this leaves its PARENT alone.
  library.command("_ENROL P.0 in P.list", [](const Call& call) {
    if (std::ranges::count(call.picture(0).holders, &call.picture(1)) == 0)
      call.machine.scene.list(call.picture(1), call.picture(0));
  });
}

}  // namespace appl::stdlib
