// The whole meaning of each instruction that the inner loop leaves, or handles only in part.
#include "runtime/vm/conversions.hpp"
#include "runtime/vm/elements.hpp"
#include "runtime/vm/loops.hpp"
#include "runtime/vm/machine.hpp"
#include "runtime/vm/operators.hpp"
#include "runtime/vm/print.hpp"

namespace appl::vm {
namespace {

using lang::Kind;
using lang::Op;

bool within(Op op, Op first, Op last) { return op >= first && op <= last; }

Value checked(Machine& machine, Value value, Kind kind, const std::string& name) {
  if (is_of_kind(value, kind)) return value;
  if (kind == Kind::Picture && value.is_aggregate() && value.as<Aggregate>().items.empty()) {
    return make_list(machine, {}, kind);
  }
  // The library's own names would mean nothing to the user.
  if (const lang::SourceFile* file = machine.activation().span().file; file && file->library) {
    fail(fmt::format("this needs {}, but met {}", lang::describe(kind), describe(value)),
         "HELP and a word show what that word takes");
  }
  fail(fmt::format("{} can only name {}, but was given {}", name, lang::describe(kind),
                   describe(value)),
       lang::naming_advice(value.is_picture()     ? Kind::Picture
                           : value.is_aggregate() ? Kind::Aggregate
                                                  : Kind::Scalar));
}

}  // namespace

void Machine::fail_unbound() {
  const lang::Program& program = activation().code->program;
  const std::string name(activation().span().text());
  const lang::Op op = activation().next[-1].op;
  std::string help = "assign it before this line runs";
  if (op != Op::GetGlobal && program.purpose > lang::Purpose::State) {
    help =
        "a picture or aggregate is captured when the LET, EVERYFRAME or function is made, so make "
        "it before that";
  } else if (op != Op::GetGlobal && program.purpose != lang::Purpose::File &&
             vocabulary.find_global(name) != lang::no_id) {
    help = fmt::format(
        "{0} assigns {1}, which makes it local; to use the global, start with GLOBAL {1}",
        program.name, name);
  }
  fail(fmt::format("{} has no value yet", name), help);
}

Value Machine::read_name(Value held, bool optional) {
  const Value value = settle(held);
  if (value.is_unbound() && !optional) fail_unbound();
  return value;
}

void Machine::execute(Strand& strand, const lang::Instruction& instruction) {
  const auto [op, flag, a, b, c, entry] = instruction;
  const int wide = instruction.wide();
  Activation& current = strand.calls.back();
  Code& code = *current.code;
  Value* r = strand.registers.data() + current.base;
  const std::size_t base = current.base + a;
  // These may take any time, for the same fuel.
  if (op == Op::Call || op == Op::Primitive || op == Op::SetAttribute ||
      within(op, Op::Add, Op::Power)) {
    ++words_begun;
    check_word_interrupts();
  }
  const auto branch = [&, wanted = flag != 0](bool result) {
    current.next += result == wanted ? current.next->wide() + 1 : 1;
  };

  if (within(op, Op::Add, Op::Power)) {
    r[a] = arithmetic(heap, op, r[b], r[c]);
  } else if (within(op, Op::AddK, Op::PowerK)) {
    r[a] = arithmetic(heap, without_constant(op), r[b], code.constants[c]);
  } else if (within(op, Op::Equal, Op::GreaterEqual)) {
    branch(compare(op, r[a], r[b]));
  } else if (within(op, Op::EqualK, Op::GreaterEqualK)) {
    branch(compare(without_constant(op), r[a], code.constants[b]));
  }
  switch (op) {
    case Op::LoadSeconds:
      r[a] = code.constants[wide].number() * film.rate();
      film.rate_used = true;
      break;
    case Op::GetGlobal: r[a] = read_name(globals_[wide], flag != 0); break;
    case Op::GetCell: r[a] = read_name(r[b].as<Cell>().value, flag != 0); break;
    case Op::CheckBound: fail_unbound();
    case Op::CheckKind:
      r[a] = checked(*this, r[a], static_cast<Kind>(flag), code.constants[wide].as<Text>().text());
      break;
    case Op::Negate: r[a] = arithmetic(heap, Op::Multiply, r[b], -1.0); break;
    case Op::IsTrue:
      fail(fmt::format("a condition must be a truth, but this is {}", describe(r[a])),
           "compare it, as in n <> 0");

    case Op::Loop: current.next += wide; break;
    case Op::CountStart: start_count(r + a); break;
    case Op::CountNext:
      if (Value number; count(r + a, number)) current.next += wide;
      break;
    case Op::WalkNext:
      if (walk(r + a)) current.next += wide;
      break;

    case Op::NewList: r[a] = make_list(*this, {r + a, b}, static_cast<Kind>(flag)); break;
    case Op::Locate:
      r[a] = r[c].to<Text>()
                 ? r[c]
                 : vm::locate(to_list(r[b], "a selector"), r[c], static_cast<lang::Anchor>(flag));
      break;
    case Op::GetElement: r[a] = get_element(r[b], r[c]); break;
    case Op::SetElement:
      set_element(*this, r[b], r[c], flag != 0 ? code.constants[a] : r[a]);
      break;
    case Op::SetAttribute: set(to_attribute(r[b]), r[c], r[a]); break;

    case Op::Call: call(strand, code.sites[wide], base); break;
    case Op::Apply: call_value(strand, base, b, flag != 0); break;
    case Op::Primitive:
      r[a] = run_primitive(*this, static_cast<lang::Primitive>(flag), {r + a, b});
      break;

    case Op::Spawn:
      r[a] = &spawn(code.sites[wide], {r + a, static_cast<std::size_t>(code.sites[wide].registers)},
                    flag != 0);
      break;
    case Op::SpawnAction: r[a] = &spawn_action(r[a], flag != 0); break;
    case Op::RunNative:
      strand.native->native(
          {*this, std::span(strand.registers).first(strand.native_count), strand.native->word});
      break;
    case Op::Join: agenda.join(); break;
    case Op::Poll:
      agenda.poll();
      strand.rewind = wide;
      break;
    case Op::Wake: agenda.wake(); break;
    case Op::Hold:
      if (agenda.hold()) current.next += wide;
      break;

    case Op::Define: define(wide, r[a]); break;
    case Op::RunUnit:
      if (Code* file = take_unrun_file(wide)) enter(strand, *file, base);
      break;
    case Op::EndCommand:
      if (&strand == &agenda.current()) agenda.end_command();
      break;
    default: break;
  }
}

}  // namespace appl::vm
