// Starting programs: from bytecode, from C++, and on new strands.
#include "lang/source/limits.hpp"
#include "runtime/picture/depth.hpp"
#include "runtime/picture/placement.hpp"
#include "runtime/vm/conversions.hpp"
#include "runtime/vm/machine.hpp"
#include "runtime/vm/print.hpp"

namespace appl::vm {
namespace {

using How = Target::Transfer::How;

/// A header's parameters take at most two registers each.
constexpr std::size_t max_registers = 2 * lang::max_parameters;

[[noreturn]] void fail_not_callable(Value value, std::string_view wanted) {
  fail(fmt::format("{} is not {}", describe(value), wanted));
}

}  // namespace

void Machine::make_room(Strand& strand, std::size_t top) {
  if (strand.calls.size() >= limits.depth) {
    abort_script(fmt::format("calls are nested more than {} deep", limits.depth),
                 "does a program call itself with no case that ends the calls?");
  }
  if (strand.calls.size() == strand.calls.capacity()) {
    const std::size_t capacity = std::clamp<std::size_t>(2 * strand.calls.size(), 1, limits.depth);
    heap.charge((capacity - strand.calls.size()) * sizeof(Activation));
    strand.calls.reserve(capacity);
  }
  strand.widen(heap, top);
}

void Machine::enter(Strand& strand, Closure& closure, std::size_t base, std::size_t count) {
  const lang::Program& program = closure.code.program;
  if (count != static_cast<std::size_t>(program.parameters)) {
    fail(fmt::format("this function takes {} argument{}, but was given {}", program.parameters,
                     program.parameters == 1 ? "" : "s", count));
  }
  enter(strand, closure.code, base);
  std::ranges::copy(closure.captures, &strand.registers[base + count]);
}

/// Moves the arguments to where the parameters are. Those left out are unbound.
void Machine::transfer(const Site& site, const Target& target, Value* registers) {
  if (target.direct) return;
  // Left as it is, since clearing it would cost more than the call.
  union Given {
    Given() {}
    std::array<Value, max_registers> values;
  } saved;
  std::vector<Value> many(site.registers > std::ssize(saved.values) ? site.registers : 0);
  Value* given = many.empty() ? saved.values.data() : many.data();
  std::uninitialized_copy_n(registers, site.registers, given);
  std::fill_n(registers, target.registers, Value::unbound());
  for (const auto& [how, from, to, parameter, attribute] : target.transfers) {
    Value value = given[from];
    const bool is_place = how == How::Pair || how == How::Triple;
    if (how == How::ReadAttribute || (is_place && value.to<Reference>())) {
      value = apply(value, {given[from + 1]});
    } else if (how == How::PlaceOfAttribute) {
      value = &heap.make<Place>(Place::Form::Attribute, given[from + 1], &to_attribute(value));
    } else if (how != How::Copy && value.to<Place>()) {
      value = read(value.as<Place>());
    }
    if (!is_place) {
      registers[to] = value;
      continue;
    }
    // A picture gives its place in the coordinates of the picture that the command acts on.
    Picture* frame = nullptr;
    if (value.is_picture()) {
      bindings.refresh(value.as<Picture>(), Geometry);
      frame = to > 0 && registers[0].is_picture()
                  ? &coordinates_of(scene, registers[0].as<Picture>())
                  : &scene.origin_in(context());
      bindings.refresh(*frame, Geometry);
    }
    if (how == How::Triple) {
      const auto [x, y, z] = frame ? triple_in(scene, value.as<Picture>(), *frame)
                                   : to_triple(value, target.body->word);
      std::ranges::copy(std::array{x, y, z}, registers + to);
      continue;
    }
    const Point pair =
        frame ? place_in(scene, value.as<Picture>(), *frame) : to_pair(value, target.body->word);
    registers[to] = pair.x;
    registers[to + 1] = pair.y;
  }
}

void Machine::call(Strand& strand, Site& site, std::size_t base) {
  const Target& target = dispatcher.choose(site, &strand.registers[base]);
  if (site.reads_attribute)
    bindings.before_reading(strand.registers[base], site.shape.family, target.body->reads);
  strand.widen(heap, base + target.registers);
  Value* registers = &strand.registers[base];
  transfer(site, target, registers);
  if (target.body->code) return enter(strand, *target.body->code, base);
  *registers = target.body->native(
      {*this, {registers, static_cast<std::size_t>(target.registers)}, target.body->word});
}

Site& Machine::site_for(Reference& function, std::size_t count) {
  if (function.calls.size() <= count) function.calls.resize(count + 1);
  if (!function.calls[count]) {
    lang::CallShape shape{function.family, function.view};
    const bool commas = vocabulary.family(function.family).role == lang::Role::Function;
    for (std::size_t at = 0; at < count; ++at)
      shape.arguments.push_back({.lead = commas && at > 0 ? "," : ""});
    function.calls[count] = std::make_unique<Site>(dispatcher.make_site(std::move(shape)));
  }
  return *function.calls[count];
}

void Machine::call_value(Strand& strand, std::size_t base, std::size_t count, bool action) {
  const Value callee = strand.registers[base + count];
  Closure* closure = callee.to<Closure>();
  if (action != is_action(callee)) {
    if (action) fail_not_callable(callee, "an action");
    fail("an action gives no value", "run it with DO @action");
  }
  if (closure) return enter(strand, *closure, base, count);
  if (!callee.to<Reference>()) fail_not_callable(callee, "a function");
  const std::size_t depth = strand.calls.size();
  call(strand, site_for(callee.as<Reference>(), count), base);
  if (strand.calls.size() > depth) strand.calls.back().may_pause = false;
}

/// C++ is running script, under the rooting rules of interpreter.cpp.
class Machine::Reentry {
public:
  explicit Reentry(Machine& machine) : machine_(machine), pin_(machine.heap) {
    if (machine.depth_ >= machine.limits.nesting) {
      abort_script(
          fmt::format(
              "attributes, LETs or callbacks that use one another are nested more than {} deep",
              machine.limits.nesting),
          "does REPLACE set its own attribute? Write INHERITED REPLACE to reach the one before");
    }
    if (machine.depth_ == std::ssize(machine.nested_))
      machine.nested_.push_back(std::make_unique<Strand>());
    spare = machine.nested_[machine.depth_++].get();
    spare->calls.clear();
    spare->registers.clear();
    spare->start = {.context = &machine.context(), .may_pause = false};
    spare->caller = machine.running_;
    if (machine.running_ && !std::exchange(machine.running_->in_native, true))
      caller_ = machine.running_;
  }

  ~Reentry() {
    if (caller_) caller_->in_native = false;
    if (--machine_.depth_ == 0 && std::exchange(machine_.overdrawn_, false))
      machine_.budget += std::exchange(machine_.fuel, 0);
  }

  Reentry(const Reentry&) = delete;
  Reentry& operator=(const Reentry&) = delete;

  Strand* spare = nullptr;

private:
  Machine& machine_;
  const Heap::Pin pin_;
  Strand* caller_ = nullptr;
};

Value Machine::run_nested(const std::function<void(Strand&)>& start) {
  const Reentry entry(*this);
  start(*entry.spare);
  run(*entry.spare);
  return entry.spare->registers[0];
}

Value Machine::run_to_end(Code& code, std::span<const Value> arguments) {
  return run_nested([&](Strand& strand) {
    enter(strand, code, 0);
    std::ranges::copy(arguments, strand.registers.begin());
  });
}

Machine::Outcome Machine::run_inside(Strand& strand) {
  const Reentry entry(*this);
  return run(strand);
}

Value Machine::call_now(Site& site, std::span<const Value> arguments) {
  const Target& target = dispatcher.choose(site, arguments.data());
  if (site.reads_attribute)
    bindings.before_reading(arguments[0], site.shape.family, target.body->reads);
  constexpr std::size_t few = 4;
  std::array<Value, few> nearby;
  const std::size_t needed = std::max<std::size_t>(target.registers, arguments.size());
  std::vector<Value> many(needed > few ? needed : 0);
  const std::span<Value> registers(many.empty() ? nearby.data() : many.data(), target.registers);
  std::ranges::copy(arguments, registers.data());
  transfer(site, target, registers.data());
  if (!target.body->code) return target.body->native({*this, registers, target.body->word});
  return run_nested([&](Strand& strand) {
    enter(strand, *target.body->code, 0);
    std::ranges::copy(registers, strand.registers.begin());
  });
}

Value Machine::apply(Value function, std::initializer_list<Value> arguments) {
  if (auto* named = function.to<Reference>())
    return call_now(site_for(*named, arguments.size()), arguments);
  if (!function.to<Closure>()) fail_not_callable(function, "a function");
  return run_nested([&](Strand& strand) {
    enter(strand, function.as<Closure>(), 0, arguments.size());
    std::ranges::copy(arguments, strand.registers.begin());
  });
}

Strand& Machine::spawn(Site& site, std::span<const Value> arguments, bool branch) {
  const Target& target = dispatcher.choose(site, arguments.data());
  std::vector<Value> registers(std::max<std::size_t>(arguments.size(), target.registers));
  std::ranges::copy(arguments, registers.begin());
  transfer(site, target, registers.data());

  Strand& strand = agenda.add(branch);
  strand.family = site.shape.family;
  strand.name = target.body->word;
  strand.native = target.body->code ? nullptr : target.body;
  strand.native_count = target.registers;
  enter(strand, target.body->code ? *target.body->code : *native_strand_, 0);
  strand.widen(heap, registers.size());
  std::ranges::copy(registers, strand.registers.begin());
  return strand;
}

Strand& Machine::spawn_action(Value action, bool branch) {
  Closure* closure = action.to<Closure>();
  if (!closure || !closure->code.keeps_context) fail_not_callable(action, "an action");
  Strand& strand = agenda.add(branch);
  strand.name = closure->code.program.name;
  enter(strand, *closure, 0, 0);
  return strand;
}

}  // namespace appl::vm
