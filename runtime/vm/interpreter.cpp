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

#include "runtime/vm/elements.hpp"
#include "runtime/vm/machine.hpp"
#include "runtime/vm/steps.hpp"

namespace appl::vm {
namespace {

using lang::Instruction;
using lang::Op;

/// An attribute that is simply there in the picture; else no value.
Value plain_attribute(const Body& body, Picture& picture) {
  if (static_cast<std::size_t>(body.slot) < picture.stored.size()) return picture.stored[body.slot];
  const double* field = body.field ? body.field(picture) : nullptr;
  return field ? *field : Value::unbound();
}

const Text* short_text(Value value) {
  const Text* text = value.to<Text>();
  return text && text->bytes() < Text::long_size ? text : nullptr;
}

/// No value unless the operands are pairs or the like, or short texts.
[[gnu::noinline]] Value calculate_others(Heap& heap, const Instruction& i, const Value* r,
                                         const Value* k) {
  if (i.op == Op::Negate) return small_arithmetic(heap, Op::Multiply, r[i.b], -1.0, {});
  if (i.op == Op::Add && short_text(r[i.b]) && short_text(r[i.c]))
    return &joined(heap, r[i.b].as<Text>(), r[i.c].as<Text>());
  const bool has_constant = i.op >= Op::AddK;
  const Value right = (has_constant ? k : r)[i.c];
  const Value scrap = i.flag == lang::LeftIsScrap    ? r[i.b]
                      : i.flag == lang::RightIsScrap ? right
                                                     : Value();
  return small_arithmetic(heap, has_constant ? without_constant(i.op) : i.op, r[i.b], right, scrap);
}

bool take_shortcut(Shortcut shortcut, Machine& machine, std::span<Value> arguments) {
  if (shortcut == quick_append) return quick_append(machine, arguments);
  if (shortcut == quick_size) return quick_size(machine, arguments);
  return shortcut && shortcut(machine, arguments);
}

bool fit(const Site& site, const Value* arguments) {
  for (std::size_t at = 0; at < site.deciding_count; ++at) {
    if (!is_plainly(arguments[site.deciding[at]], site.wanted[at])) return false;
  }
  return true;
}

}  // namespace

// Each instruction holds the address of its label and jumps straight to the next one's, which GCC
// and Clang allow. The processor then learns what follows each, where a switch would give it one
// jump to guess. Hence the macros and the length.
#pragma GCC diagnostic ignored "-Wpedantic"

// NOLINTBEGIN(bugprone-macro-parentheses)
#define SKIP(count) goto*(i += (count) + 1)->entry
#define NEXT() SKIP(0)
#define TAKE(op)                                            \
  if (!take_step<Op::op>({i, r, k, globals_})) [[unlikely]] \
  goto uncommon
#define STEP(label, op) \
  label:                \
  TAKE(op);             \
  NEXT();

// Takes the Jump after a test, or steps over it.
#define BRANCH(is_taken)   \
  if (is_taken) {          \
    SKIP(i[1].wide() + 1); \
  }                        \
  SKIP(1)

#define TEST_FOR(label, right, relation, wanted) \
  label : {                                      \
    const double x = r[i->a].number();           \
    const double y = right[i->b].number();       \
    if (std::isunordered(x, y)) [[unlikely]]     \
      goto compare_others;                       \
    BRANCH(relation == wanted);                  \
  }
#define TEST(label, relation)                     \
  TEST_FOR(label, r, (relation), false)           \
  TEST_FOR(label##_affirmed, r, (relation), true) \
  TEST_FOR(label##_k, k, (relation), false)       \
  TEST_FOR(label##_k_affirmed, k, (relation), true)

[[gnu::flatten]] Machine::Outcome Machine::interpret(Strand* running) {
  static const std::array labels = std::to_array<const void*>({
#define INSTRUCTION(name, operands, label) &&label,
#include "lang/bytecode/instructions.def"
#define STORED(op) &&op##Stored,
#define PAIR(first, second) &&first##Then##second,
#define LEAD(first, second, label) PAIR(first, second)
#include "runtime/vm/entries.def"
#undef INSTRUCTION
#undef STORED
#undef PAIR
#undef LEAD
      &&get_by_key, &&set_by_key, &&get_by_position, &&equal_affirmed, &&less_affirmed,
      &&less_equal_affirmed, &&greater_affirmed, &&greater_equal_affirmed, &&equal_k_affirmed,
      &&less_k_affirmed, &&less_equal_k_affirmed, &&greater_k_affirmed,
      &&greater_equal_k_affirmed});
  if (!running) {
    labels_ = labels;
    return Outcome::Finished;
  }

  Strand& strand = *running;
  Activation* current = nullptr;
  const Instruction* i = nullptr;
  const Value* k = nullptr;
  Value* r = nullptr;

resume:
  current = &strand.calls.back();
  i = current->next;
  k = current->code->constants.data();
  r = strand.registers.data() + current->base;
  goto * i->entry;

  STEP(move, Move)
  STEP(load_constant, LoadConstant)
  STEP(unbind, Unbind)
  STEP(get_global, GetGlobal)
  STEP(set_global, SetGlobal)
  STEP(get_cell, GetCell)
  STEP(set_cell, SetCell)
  STEP(check_bound, CheckBound)
  STEP(check_kind, CheckKind)
  STEP(add, Add)
  STEP(subtract, Subtract)
  STEP(multiply, Multiply)
  STEP(divide, Divide)
  STEP(remainder, Modulo)
  STEP(add_k, AddK)
  STEP(subtract_k, SubtractK)
  STEP(multiply_k, MultiplyK)
  STEP(divide_k, DivideK)
  STEP(remainder_k, ModuloK)
  STEP(power_k, PowerK)
  STEP(negate, Negate)
  STEP(get_element, GetElement)
  STEP(set_element, SetElement)

#define STORED(op)                                                                           \
  op##Stored : {                                                                             \
    Value result;                                                                            \
    if (!result_of<Op::op>({i, r, k, globals_}, result)) [[unlikely]]                        \
      goto uncommon;                                                                         \
    r[i->a] = result;                                                                        \
    if (Op::op == Op::GetElement && !is_plainly(result, static_cast<lang::Kind>(i[1].flag))) \
        [[unlikely]]                                                                         \
      NEXT();                                                                                \
    r[i[2].a] = result;                                                                      \
    SKIP(2);                                                                                 \
  }
#define PAIR(first, second)          \
  first##Then##second : TAKE(first); \
  ++i;                               \
  TAKE(second);                      \
  NEXT();
#define LEAD(first, second, label)   \
  first##Then##second : TAKE(first); \
  ++i;                               \
  goto label;
#include "runtime/vm/entries.def"
  // NOLINTEND(bugprone-macro-parentheses)

uncommon:
  if (i->op == Op::GetElement && short_text(r[i->c])) goto get_keyed;
  if (i->op == Op::SetElement && short_text(r[i->c])) goto set_keyed;
  if (i->op >= Op::Add && i->op <= Op::Negate) {
    current->next = i + 1;
    if (const Value result = calculate_others(heap, *i, r, k); !result.is_unbound()) {
      r[i->a] = result;
      goto made;
    }
  }
  goto slowly;

  TEST(equal, x == y)
  TEST(less, x < y)
  TEST(less_equal, x <= y)
  TEST(greater, x > y)
  TEST(greater_equal, x >= y)
compare_others : {
  const Op test = i->op >= Op::EqualK ? without_constant(i->op) : i->op;
  const Value left = r[i->a];
  const Value right = (i->op >= Op::EqualK ? k : r)[i->b];
  if (test == Op::Equal && (right.is_none() || right.is_truth() || right.is_picture())) {
    BRANCH(left.same_as(right) == (i->flag != 0));
  }
  if (!short_text(left) || !short_text(right)) goto slowly;
  const bool holds =
      test == Op::Equal ? left.as<Text>().equals(right.as<Text>()) : compare(test, left, right);
  BRANCH(holds == (i->flag != 0));
}
is_true:
  if (!r[i->a].is_truth()) [[unlikely]]
    goto slowly;
  BRANCH(r[i->a].truth() == (i->flag != 0));
is_bound:
  BRANCH(r[i->a].is_unbound() == (i->flag == 0));

jump:
  SKIP(i->wide());
loop:
  if (--fuel <= 0) [[unlikely]]
    goto slowly;
  SKIP(i->wide());
count_start:
  if (!start_plain_count(r + i->a)) [[unlikely]] {
    current->next = i + 1;
    start_count(r + i->a);
  }
  // The Jump to its CountNext.
  i += i[1].wide() + 2;
count_next : {
  if (--fuel <= 0) [[unlikely]]
    goto slowly;
  Value number;
  if (!count(r + i->a, number)) [[unlikely]]
    NEXT();
  if (i->flag == 0) [[unlikely]]
    SKIP(i->wide());
  i += i->wide() + 1;
  r[i->a] = number;
  NEXT();
}
walk_start:
  current->next = i + 1;
  start_walk(heap, r + i->a, i->flag != 0);
  goto made;
walk_next:
  if (--fuel <= 0) [[unlikely]]
    goto slowly;
  if (!walk(r + i->a)) [[unlikely]]
    NEXT();
  SKIP(i->wide());

locate:
  if (static_cast<lang::Anchor>(i->flag) != lang::Anchor::End || !r[i->b].is_aggregate() ||
      !r[i->c].same_as(1.0) || r[i->b].as<Aggregate>().items.empty())
    goto slowly;
  r[i->a] = static_cast<double>(std::ssize(r[i->b].as<Aggregate>().items));
  NEXT();
get_by_position:
  r[i->a] = k[i->wide()];
  if (const Value list = r[i[1].b];
      list.is_aggregate() && i->flag < list.as<Aggregate>().items.size()) [[likely]] {
    r[i[1].a] = list.as<Aggregate>().items[i->flag];
    SKIP(1);
  }
  NEXT();
get_by_key:
  r[i->a] = k[i->wide()];
  if (const Value list = r[i[1].b]; list.is_aggregate()) [[likely]] {
    const Value* element = list.as<Aggregate>().element_for(k[i->wide()].as<Text>());
    r[i[1].a] = element ? *element : Value();
    SKIP(1);
  }
  NEXT();
get_keyed : {
  if (!r[i->b].is_aggregate()) goto slowly;
  const Value* element = r[i->b].as<Aggregate>().element_for(r[i->c].as<Text>());
  r[i->a] = element ? *element : Value();
  NEXT();
}
set_by_key:
  r[i->a] = k[i->wide()];
  ++i;
set_keyed : {
  const Value value = (i->flag != 0 ? k : r)[i->a];
  if (!r[i->b].is_aggregate() || value.is_picture()) [[unlikely]]
    goto slowly;
  Value* element = r[i->b].as<Aggregate>().element_for(r[i->c].as<Text>());
  if (!element) [[unlikely]]
    goto slowly;
  *element = value;
  NEXT();
}
load_reference:
  r[i->a] = current->code->references[i->wide()];
  NEXT();
set_attribute:
  current->next = i + 1;
  if (r[i->a].is_number() && r[i->b].to<Reference>() &&
      update_plainly(r[i->b].as<Reference>(), r[i->c],
                     [number = r[i->a].number()](double /*old*/) { return number; }))
    NEXT();
  goto slowly;

new_list : {
  current->next = i + 1;
  const std::span<const Value> elements(r + i->a, i->b);
  const auto kind = static_cast<lang::Kind>(i->flag);
  r[i->a] = kind == lang::Kind::Picture || std::ranges::any_of(elements, &Value::is_picture)
                ? make_list(*this, elements, kind)
                : &make_aggregate(heap, elements);
  goto made;
}
label:
  current->next = i + 1;
  r[i->a].as<List>().copy_keys(heap, current->code->labels[i->wide()].as<List>());
  NEXT();
primitive : {
  const auto which = static_cast<lang::Primitive>(i->flag);
  current->next = i + 1;
  if (which == lang::Primitive::Collect && r[i->a].is_aggregate() && !r[i->a + 1].is_picture() &&
      r[i->a + 2].is_none()) {
    r[i->a].as<Aggregate>().append(heap, r[i->a + 1]);
    goto made;
  }
  // Those that come later may change what the strand does next.
  if (which > lang::Primitive::PeekPlace || fuel <= 1) goto slowly;
  --fuel;
  ++words_begun;
  check_word_interrupts();
  r[i->a] = run_primitive(*this, which, {r + i->a, i->b});
  if (strand.yielding) return Outcome::Yielded;
  goto made;
}
new_cell:
  current->next = i + 1;
  r[i->a] = &heap.make<Cell>(r[i->a]);
  goto made;
closure : {
  current->next = i + 1;
  auto& closure = heap.make<Closure>(*current->code->children[i->wide()]);
  closure.captures.assign(r + i->a, r + i->a + closure.code.program.captures);
  r[i->a] = &closure;
}
made:
  if (!heap.due()) [[likely]]
    NEXT();
  collect_garbage();
  goto resume;

subject : {
  const Value subject = r[i->b];
  const Site& site = current->code->sites[i[1].wide()];
  if (subject.is_picture() && subject.as<Picture>().lineage == site.plain_for &&
      site.version == dispatcher.version() && fuel > 1 &&
      bindings.leave_alone(subject.as<Picture>())) [[likely]] {
    if (const Value value = plain_attribute(*site.direct_body, subject.as<Picture>());
        !value.is_unbound()) [[likely]] {
      r[i->a] = value;
      --fuel;
      SKIP(1);
    }
  }
  r[i->a] = subject;
  ++i;
}
call : {
  const Site& site = current->code->sites[i->wide()];
  Value* arguments = r + i->a;
  current->next = i + 1;
  if (--fuel <= 0 || site.version != dispatcher.version()) [[unlikely]]
    goto slowly;
  Code* code = site.only_code;
  if (!code || !fit(site, arguments)) {
    const std::span<Value> given(arguments, site.registers + site.left_out);
    if (take_shortcut(site.only_shortcut, *this, given)) NEXT();
    const Body* body = site.direct_body;
    if (!body || !dispatcher.holds(site, arguments)) [[unlikely]]
      goto slowly;
    if (site.left_out > 0) {
      if (std::ssize(given) > std::to_address(strand.registers.end()) - arguments) goto slowly;
      std::fill_n(arguments + site.registers, site.left_out, Value::unbound());
    }
    if (take_shortcut(body->shortcut, *this, given)) NEXT();
    if (site.reads_attribute && arguments->is_picture()) {
      if (bindings.any() &&
          ((body->reads & Origins) != 0 || !bindings.leave_alone(arguments->as<Picture>())))
        goto slowly;
      if (const Value value = plain_attribute(*body, arguments->as<Picture>());
          !value.is_unbound()) {
        *arguments = value;
        NEXT();
      }
    }
    code = body->code;
    if (!code) {
      ++words_begun;
      check_word_interrupts();
      *arguments = body->native({*this, given, body->word});
      if (strand.yielding) return Outcome::Yielded;
      goto made;
    }
  }
  if (!strand.has_room_for(*code, arguments)) [[unlikely]]
    goto slowly;
  current = &strand.push(*code, code->keeps_context ? current->context : &scene.no_context(),
                         current->base + i->a, current->may_pause & code->may_pause);
  i = code->program.code.data();
  k = code->constants.data();
  r = arguments;
  goto * i->entry;
}
apply : {
  const Closure* closure = r[i->a + i->b].to<Closure>();
  if (!closure || i->flag != 0 || fuel <= 1) [[unlikely]]
    goto slowly;
  Code& code = closure->code;
  if (code.program.purpose != lang::Purpose::Lambda || code.program.parameters != i->b ||
      !strand.has_room_for(code, r + i->a)) [[unlikely]]
    goto slowly;
  --fuel;
  current->next = i + 1;
  current = &strand.push(code, &scene.no_context(), current->base + i->a, false);
  r += i->a;
  Value* captured = r + i->b;
  for (const Value each : closure->captures) *captured++ = each;
  i = code.program.code.data();
  k = code.constants.data();
  goto * i->entry;
}
leave:
  r[0] = i->flag != 0 ? Value() : r[i->a];
  strand.calls.pop_back();
  if (current == strand.calls.data()) [[unlikely]]
    return Outcome::Finished;
  --current;
  i = current->next;
  k = current->code->constants.data();
  r = strand.registers.data() + current->base;
  goto * i->entry;

slowly:
  current->next = i + 1;
  if (const std::optional<Outcome> outcome = step_slowly(strand, *i)) return *outcome;
  goto resume;
}

}  // namespace appl::vm
