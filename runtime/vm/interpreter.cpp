// The inner loop. It handles only the common case of the common instructions, and leaves the rest
// to `execute` in instructions.cpp.
//
// The rooting rules:
// 1. Garbage is collected only between instructions, when every live value is in a register, a
//    global or an object. So C++ may hold any value in a local for as long as it runs.
// 2. When C++ enters script, everything that exists is pinned until that script returns. So rule 1
//    holds across such calls too.
// 3. Script entered from C++ runs on a strand of its own, so the caller's registers do not move.

// GCC would merge the ends of the instructions, whose jumps are meant to stay apart.
#ifndef __clang__
#pragma GCC optimize("no-crossjumping", "no-gcse", "no-tree-slp-vectorize", "fp-contract=off")
#endif

#include <fmt/format.h>

#include "runtime/vm/elements.hpp"
#include "runtime/vm/loops.hpp"
#include "runtime/vm/machine.hpp"
#include "runtime/vm/operators.hpp"

namespace appl::vm {
namespace {

using lang::Instruction;
using lang::Op;

constexpr double no_number = std::numeric_limits<double>::quiet_NaN();

/// Whether this is a scalar aggregate, and a whole position in it, whose index it then gives. The
/// number is taken apart as an integer, since that answers much sooner than converting it.
[[gnu::always_inline]] inline bool has_element(Value list, Value position, std::size_t& index) {
  const auto bits = std::bit_cast<std::uint64_t>(position.number());
  const std::uint64_t exponent = (bits >> 52) - 1023;
  if (!list.is_aggregate() || exponent >= 52 || bits << (12 + exponent) != 0) [[unlikely]]
    return false;
  index = ((bits << 11 | std::uint64_t{1} << 63) >> (63 - exponent)) - 1;
  return index < list.as<Aggregate>().items.size();
}

/// An attribute that is simply there in the picture; else no value.
[[gnu::always_inline]] inline Value plain_attribute(const Body& body, Picture& picture) {
  if (static_cast<std::size_t>(body.slot) < picture.stored.size()) return picture.stored[body.slot];
  const double* field = body.field ? body.field(picture) : nullptr;
  return field ? *field : Value::unbound();
}

[[gnu::always_inline]] inline bool is_plainly(Value value, lang::Kind kind) {
  if (kind == lang::Kind::Scalar) return !value.is_list();
  return kind == lang::Kind::Aggregate ? value.is_aggregate()
                                       : kind == lang::Kind::Picture && value.is_picture();
}

}  // namespace

void Machine::check_interrupts() {
  if (interrupt_wanted || host.interrupted()) abort_interrupted();
}

void Machine::refuel() {
  // Little, so that even a loop of slow commands meets an interrupt soon.
  constexpr std::int64_t ration = 500;
  check_interrupts();
  if (budget <= 0) {
    abort_script(
        fmt::format("the script has used up its fuel of {} calls and loop passes", limits.fuel),
        "does a loop go on without pausing?");
  }
  if (profiler) profiler->end_slice(running_ ? *running_ : agenda.current());
  fuel = std::min(budget, profiler ? Profiler::slice : ration);
  budget -= fuel;
}

Machine::Outcome Machine::run(Strand& strand) {
  Strand* const outer = std::exchange(running_, &strand);
  strand.yielding = false;
  while (true) {
    try {
      try {
        const Outcome outcome = interpret(strand);
        running_ = outer;
        return outcome;
      } catch (const ScriptError&) {
        throw;
      } catch (const std::bad_alloc&) {
        abort_script("this machine has run out of memory");
      } catch (const std::exception& failure) {
        fail(failure.what());
      } catch (...) {
        fail("the host threw an exception");
      }
    } catch (ScriptError& error) {
      if (!std::exchange(error.located, true)) locate(error.diagnostic, strand);
      if (recover(strand, error)) continue;
      running_ = outer;
      throw;
    }
  }
}

// Each instruction jumps straight to the next one's label, which GCC and Clang allow. The processor
// then learns what follows each, where a switch would give it one jump to guess. Hence the macros
// and the length.
#pragma GCC diagnostic ignored "-Wpedantic"

#define NEXT() goto* labels[static_cast<std::size_t>((i = next++)->op)]

// Whatever is not a number is a NaN, and so makes a NaN.
#define ARITHMETIC(name, right, result) \
  name : {                              \
    const double x = r[i->b].number();  \
    const double y = (right).number();  \
    const double z = result;            \
    if (z != z) [[unlikely]]            \
      goto slowly;                      \
    r[i->a] = z;                        \
    NEXT();                             \
  }

// Takes the Jump after a test, or steps over it.
#define BRANCH(result)              \
  if ((result) == (i->flag != 0)) { \
    next += next->wide() + 1;       \
    NEXT();                         \
  }                                 \
  ++next;                           \
  NEXT()

#define TEST(name, right, relation)          \
  name : {                                   \
    const double x = r[i->a].number();       \
    const double y = (right).number();       \
    if (std::isunordered(x, y)) [[unlikely]] \
      goto slowly;                           \
    BRANCH(x relation y);                    \
  }

Machine::Outcome Machine::interpret(Strand& strand) {
  static const std::array labels{
#define INSTRUCTION(name, operands, label) &&label,  // NOLINT(bugprone-macro-parentheses)
#include "lang/bytecode/instructions.def"
#undef INSTRUCTION
  };

  Activation* current = nullptr;
  const Instruction* next = nullptr;
  const Instruction* i = nullptr;
  const Value* k = nullptr;
  Value* r = nullptr;

resume:
  current = &strand.calls.back();
go_on:
  next = current->next;
  k = current->code->constants.data();
  r = strand.registers.data() + current->base;
  NEXT();

move:
  r[i->a] = r[i->b];
  NEXT();
load_constant:
  r[i->a] = k[i->wide()];
  NEXT();
load_reference:
  r[i->a] = current->code->references[i->wide()];
  NEXT();
unbind:
  r[i->a] = Value::unbound();
  NEXT();
get_global:
  if (globals_[i->wide()].is_lazy()) [[unlikely]]
    goto slowly;
  r[i->a] = globals_[i->wide()];
  NEXT();
set_global:
  globals_[i->wide()] = r[i->a];
  NEXT();
get_cell:
  if (r[i->b].as<Cell>().value.is_lazy()) [[unlikely]]
    goto slowly;
  r[i->a] = r[i->b].as<Cell>().value;
  NEXT();
set_cell:
  r[i->b].as<Cell>().value = r[i->a];
  NEXT();
check_bound:
  if (r[i->a].is_unbound()) [[unlikely]]
    goto slowly;
  NEXT();
check_kind:
  if (!is_plainly(r[i->a], static_cast<lang::Kind>(i->flag))) [[unlikely]]
    goto slowly;
  NEXT();

  ARITHMETIC(add, r[i->c], x + y)
  ARITHMETIC(subtract, r[i->c], x - y)
  ARITHMETIC(multiply, r[i->c], x * y)
  ARITHMETIC(divide, r[i->c], y != 0 ? x / y : no_number)
  ARITHMETIC(remainder, r[i->c], y != 0 ? modulo(x, y) : no_number)
  ARITHMETIC(add_k, k[i->c], x + y)
  ARITHMETIC(subtract_k, k[i->c], x - y)
  ARITHMETIC(multiply_k, k[i->c], x * y)
  ARITHMETIC(divide_k, k[i->c], y != 0 ? x / y : no_number)
  ARITHMETIC(remainder_k, k[i->c], y != 0 ? modulo(x, y) : no_number)
  ARITHMETIC(power_k, k[i->c], y == 2 ? x * x : no_number)
  ARITHMETIC(negate, Value(-1.0), x * y)

  TEST(equal, r[i->b], ==)
  TEST(less, r[i->b], <)
  TEST(less_equal, r[i->b], <=)
  TEST(greater, r[i->b], >)
  TEST(greater_equal, r[i->b], >=)
  TEST(equal_k, k[i->b], ==)
  TEST(less_k, k[i->b], <)
  TEST(less_equal_k, k[i->b], <=)
  TEST(greater_k, k[i->b], >)
  TEST(greater_equal_k, k[i->b], >=)
is_true:
  if (!r[i->a].is_truth()) [[unlikely]]
    goto slowly;
  BRANCH(r[i->a].truth());
is_bound:
  BRANCH(!r[i->a].is_unbound());

jump:
  next += i->wide();
  NEXT();
loop:
  if (--fuel <= 0) [[unlikely]]
    goto slowly;
  next += i->wide();
  NEXT();
count_start:
  current->next = next;
  start_count(r + i->a);
  NEXT();
count_next : {
  if (--fuel <= 0) [[unlikely]]
    goto slowly;
  Value number;
  if (!count(r + i->a, number)) [[unlikely]]
    NEXT();
  next += i->wide();
  if (i->flag != 0) r[(next++)->a] = number;
  NEXT();
}
walk_next:
  if (--fuel <= 0) [[unlikely]]
    goto slowly;
  if (walk(r + i->a)) next += i->wide();
  NEXT();

get_element : {
  std::size_t index = 0;
  if (!has_element(r[i->b], r[i->c], index)) [[unlikely]]
    goto slowly;
  r[i->a] = r[i->b].as<Aggregate>().items[index];
  NEXT();
}
set_element : {
  const Value value = (i->flag != 0 ? k : r)[i->a];
  std::size_t index = 0;
  if (!has_element(r[i->b], r[i->c], index) || value.is_picture()) [[unlikely]]
    goto slowly;
  r[i->b].as<Aggregate>().items[index] = value;
  NEXT();
}
set_attribute:
  current->next = next;
  if (r[i->a].is_number() && r[i->b].to<Reference>() &&
      update_plainly(r[i->b].as<Reference>(), r[i->c],
                     [number = r[i->a].number()](double /*old*/) { return number; }))
    NEXT();
  goto slowly;
new_list:
  current->next = next;
  r[i->a] = make_list(*this, {r + i->a, i->b}, static_cast<lang::Kind>(i->flag));
  if (heap.due()) [[unlikely]]
    goto collect;
  NEXT();

subject : {
  const Value subject = r[i->b];
  const Site& site = current->code->sites[next->wide()];
  if (subject.is_picture() && subject.as<Picture>().lineage == site.plain_for &&
      site.version == dispatcher.version() && fuel > 1 &&
      bindings.leave_alone(subject.as<Picture>())) [[likely]] {
    if (const Value value = plain_attribute(*site.direct_body, subject.as<Picture>());
        !value.is_unbound()) [[likely]] {
      r[i->a] = value;
      --fuel;
      ++next;
      NEXT();
    }
  }
  r[i->a] = subject;
  NEXT();
}
call : {
  const Site& site = current->code->sites[i->wide()];
  const Body* body = site.direct_body;
  Value* arguments = r + i->a;
  if (--fuel <= 0 || !body || !dispatcher.holds(site, arguments)) [[unlikely]]
    goto slowly;
  if (body->shortcut && body->shortcut(arguments)) NEXT();
  if (site.reads_attribute && arguments->is_picture()) {
    if (bindings.any() &&
        ((body->reads & Origins) != 0 || !bindings.leave_alone(arguments->as<Picture>())))
      goto slowly;
    if (const Value value = plain_attribute(*body, arguments->as<Picture>()); !value.is_unbound()) {
      *arguments = value;
      NEXT();
    }
  }
  current->next = next;
  if (Code* code = body->code) {
    const std::size_t base = current->base + i->a;
    if (!strand.has_room_for(*code, base)) [[unlikely]]
      goto slowly;
    current = &strand.push(*code, code->keeps_context ? current->context : &scene.no_context(),
                           base, current->may_pause && code->may_pause);
    next = code->program.code.data();
    k = code->constants.data();
    r = arguments;
    NEXT();
  }
  ++words_begun;
  check_word_interrupts();
  *arguments =
      body->native({*this, {arguments, static_cast<std::size_t>(site.registers)}, body->word});
  if (strand.yielding) return Outcome::Yielded;
  if (heap.due()) [[unlikely]]
    goto collect;
  NEXT();
}
leave:
  r[0] = i->flag != 0 ? Value() : r[i->a];
  strand.calls.pop_back();
  if (current == strand.calls.data()) [[unlikely]]
    return Outcome::Finished;
  --current;
  goto go_on;

collect:
  collect_garbage();
  goto resume;

slowly:
  current->next = next;
  // Before a loop's jump is taken, so that it is blamed, and not the line above it.
  if (fuel <= 1) {
    patience.check();
    if (depth_ > 0) {
      refuel();
      overdrawn_ = true;
    }
  }
  execute(strand, *i);
  // A call has paid already, so what a step does never depends on what is cached or collected.
  if (i->op != Op::Call) --fuel;
  if (heap.due()) collect_garbage();
  if (strand.yielding) return Outcome::Yielded;
  // An assignment is finished first, or `reload_mirrors` would undo it.
  if (fuel > 0 || strand.calls.back().next->op == Op::SetGlobal) goto resume;
  if (depth_ == 0) return Outcome::OutOfFuel;
  refuel();
  overdrawn_ = true;
  goto resume;
}

}  // namespace appl::vm
