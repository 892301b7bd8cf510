// Following the bytecode of one call. Where a test differs from place to place, both ways are
// followed, each in a block of its own, and they are merged where they meet. A loop is followed
// until no way is left in it, so it is spelled out.
#include "runtime/vm/elements.hpp"
#include "runtime/vm/loops.hpp"
#include "stdlib/modules/pixels/compiler.hpp"

namespace appl::stdlib::shading {
namespace {

using Code = lang::Op;
using Form = Bundle::Form;

constexpr std::size_t most_work = 4'000'000;
constexpr int deepest_call = 100;

/// How far some of the places have got.
struct Way {
  Assembler::Block block;
  Terms registers;
};

class Tracer {
public:
  Tracer(Compiler& compiler, vm::Code& code)
      : compiler_(compiler),
        assembler_(compiler.assembler),
        code_(code),
        program_(code.program.code),
        oldest_own_(compiler.identities + 1) {
    if (!code.program.handlers.empty()) refuse("use TRY");
  }

  Term run(Terms arguments) {
    arguments.resize(code_.program.registers);
    ways_[{0, 0}].push_back({assembler_.block(), std::move(arguments)});
    while (!ways_.empty()) {
      auto [order, ways] = std::move(*ways_.begin());
      ways_.erase(ways_.begin());
      r_ = met(std::move(ways));
      next_ = order.second;
      is_going_ = true;
      while (is_going_) take_step();
    }
    return met(std::move(returns_))[0];
  }

private:
  /// Leaves the newest block ready for the steps of them all.
  Terms met(std::vector<Way> ways) {
    std::vector<Assembler::Block> blocks;
    for (const Way& way : ways) blocks.push_back(way.block);
    if (ways.size() > 1 || blocks[0] != assembler_.block()) assembler_.join(blocks);
    Terms registers = std::move(ways[0].registers);
    for (std::size_t at = 0; ways.size() > 1 && at < registers.size(); ++at) {
      Terms column{registers[at]};
      for (const Way& way : std::span(ways).subspan(1)) column.push_back(way.registers[at]);
      compiler_.work += column.size();
      registers[at] = compiler_.blended(column, [&](std::span<const Number> values) {
        return assembler_.merged(blocks, values);
      });
    }
    return registers;
  }

  /// Ways are taken up in the order of the code, so that all that can meet have. One that goes
  /// round a loop waits for the others in that pass.
  void leave_for(int goal, Way way) {
    int order = 2 * goal;
    for (int at = next_ - 1; goal < next_ && at < std::ssize(program_); ++at) {
      const Code op = program_[at].op;
      const bool jumps =
          op == Code::Jump || op == Code::Loop || op == Code::CountNext || op == Code::WalkNext;
      if (jumps && at + 1 + program_[at].wide() == goal) order = 2 * at + 1;
    }
    ways_[{order, goal}].push_back(std::move(way));
    is_going_ = false;
  }

  void go_to(int goal) { leave_for(goal, {assembler_.block(), std::move(r_)}); }

  /// The jump after a test is taken if its result is as wanted.
  void test(const Term& result, bool wanted) {
    const int goal = next_ + 1 + program_[next_].wide();
    ++next_;
    if (const Truth* truth = result.to<Truth>()) {
      const auto [agreeing, differing] = assembler_.branch(truth->number);
      leave_for(wanted ? goal : next_, {agreeing, r_});
      leave_for(wanted ? next_ : goal, {differing, std::move(r_)});
      return;
    }
    const Value value = compiler_.example_of(result);
    if (!value.is_truth()) vm::fail_kind(value, "a condition", "a truth");
    if (value.truth() == wanted) go_to(goal);
  }

  void take_step() {
    if (!ways_.empty() && ways_.begin()->first.first <= 2 * next_) return leave_for_here();
    allow_stop_at(compiler_.work);
    if (++compiler_.work > most_work)
      refuse("have a loop that goes on so long",
             "each loop needs a bound that is the same at every place, as in FOR k = 1 to 100, "
             "with a BREAK to leave early");
    const lang::Span span = code_.program.spans[next_];
    compiler_.is_in_library = !span.file || span.file->library;
    if (!compiler_.is_in_library) compiler_.blamed = span;
    const lang::Instruction& instruction = program_[next_++];
    if (!operate(instruction) && !steer(instruction)) move_values(instruction, span);
  }

  void leave_for_here() {
    ways_[{2 * next_, next_}].push_back({assembler_.block(), std::move(r_)});
    is_going_ = false;
  }

  bool operate(const lang::Instruction& instruction) {
    const auto [op, flag, a, b, c, entry] = instruction;
    if (op >= Code::Add && op <= Code::Power) {
      r_[a] = compiler_.arithmetic(op, r_[b], r_[c]);
    } else if (op >= Code::AddK && op <= Code::PowerK) {
      r_[a] = compiler_.arithmetic(without_constant(op), r_[b], code_.constants[c]);
    } else if (op == Code::Negate) {
      r_[a] = compiler_.arithmetic(Code::Multiply, r_[b], Value(-1.0));
    } else if (op >= Code::Equal && op <= Code::GreaterEqual) {
      test(compiler_.compare(op, r_[a], r_[b]), flag != 0);
    } else if (op >= Code::EqualK && op <= Code::GreaterEqualK) {
      test(compiler_.compare(without_constant(op), r_[a], code_.constants[b]), flag != 0);
    } else {
      return false;
    }
    return true;
  }

  bool steer(const lang::Instruction& instruction) {
    const int a = instruction.a;
    const int goal = next_ + instruction.wide();
    switch (instruction.op) {
      case Code::IsTrue: test(Term(r_[a]), instruction.flag != 0); break;
      case Code::IsBound: test(Value::truth(!r_[a].is_unbound()), instruction.flag != 0); break;
      case Code::Jump:
      case Code::Loop: go_to(goal); break;
      case Code::CountStart: count(a, 3, vm::start_count); break;
      case Code::CountNext:
        count(a, 6, [&](Value* state) {
          Value number;
          is_going_ = !vm::count(state, number);
        });
        if (!is_going_) go_to(goal);
        break;
      case Code::WalkStart: start_walk(a, instruction.flag != 0); break;
      case Code::WalkNext:
        if (walk(a)) go_to(goal);
        break;
      case Code::Return:
        returns_.push_back({assembler_.block(), {instruction.flag != 0 ? Value() : r_[a]}});
        is_going_ = false;
        break;
      default: return false;
    }
    return true;
  }

  /// Has the machine's own code work on a FOR's registers, of which so many are in use.
  void count(int first, int used, const std::function<void(Value*)>& advance) {
    std::array<Value, 6> state;
    for (int at = 0; at < used; ++at) {
      if (at == 4) continue;
      if (!r_[first + at].to<Known>())
        refuse("have a FOR whose ends differ from place to place",
               "count to the most that it can be, and leave early with BREAK");
      state[at] = vm::to_number(r_[first + at].to<Known>()->value, "FOR");
    }
    advance(state.data());
    std::ranges::copy(state, r_.begin() + first);
  }

  void start_walk(int first, bool backwards) {
    const Term list = compiler_.list(compiler_.elements(r_[first], "FOREACH"));
    std::array<Value, 4> state{compiler_.example_of(list)};
    for (const int at : {1, 2}) {
      if (!r_[first + at].to<Known>()) refuse("start or end a FOREACH by its place");
      state[at] = r_[first + at].to<Known>()->value;
    }
    vm::start_walk(compiler_.machine.heap, state.data(), backwards);
    std::ranges::copy(state, r_.begin() + first);
    r_[first] = list;
  }

  bool walk(int first) {
    const auto number = [&](int at) {
      return vm::to_number(compiler_.example_of(r_[first + at]), "FOREACH");
    };
    const double position = number(1) + number(3);
    if ((position - number(2)) * number(3) > 0) return false;
    r_[first + 1] = Value(position);
    r_[first + 4] = compiler_.element(r_[first], Value(position));
    return true;
  }

  [[nodiscard]] Terms from(int first, int count) const {
    return {r_.begin() + first, r_.begin() + first + count};
  }

  Term bound(Term term, bool may_be_unbound, lang::Span span) const {
    if (term.is_unbound() && !may_be_unbound)
      vm::fail(fmt::format("{} has no value yet", span.text()));
    return term;
  }

  void move_values(const lang::Instruction& instruction, lang::Span span) {
    const auto [op, flag, a, b, c, entry] = instruction;
    const int wide = instruction.wide();
    vm::Machine& machine = compiler_.machine;
    switch (op) {
      case Code::Move:
      case Code::Subject: r_[a] = r_[b]; break;
      case Code::LoadConstant: r_[a] = code_.constants[wide]; break;
      case Code::LoadSeconds:
        r_[a] = Value(code_.constants[wide].number() * machine.film.rate());
        machine.film.rate_used = true;
        break;
      case Code::LoadReference: r_[a] = code_.references[wide]; break;
      case Code::Unbind: r_[a] = Term(); break;
      case Code::GetGlobal:
        r_[a] = bound(machine.settle(machine.global(wide)), flag != 0, span);
        break;
      case Code::NewCell:
        r_[a] = Bundle{Form::Name,
                       std::make_shared<const Terms>(from(a, 1)),
                       {},
                       nullptr,
                       ++compiler_.identities};
        break;
      case Code::GetCell: r_[a] = bound(held_in(r_[b]), flag != 0, span); break;
      case Code::SetCell:
        change(b, {r_[a]}, "assign a name that is shared with another function");
        break;
      case Code::CheckBound: bound(r_[a], false, span); break;
      case Code::CheckKind:
        if (!r_[a].to<Muddle>() &&
            !vm::is_of_kind(compiler_.example_of(r_[a]), static_cast<Kind>(flag)))
          vm::fail_kind(compiler_.example_of(r_[a]), code_.constants[wide].as<vm::Text>().text(),
                        lang::describe(static_cast<Kind>(flag)));
        break;
      case Code::NewList: r_[a] = enclosing(a, b, compiler_.list(from(a, b))); break;
      case Code::Label:
        r_[a] = compiler_.list(compiler_.elements(r_[a], ""), Algebra::keys_of(code_.labels[wide]));
        break;
      case Code::Locate: r_[a] = located(r_[b], r_[c], static_cast<lang::Anchor>(flag)); break;
      case Code::GetElement: r_[a] = compiler_.element(r_[b], r_[c]); break;
      case Code::SetElement: set_element(b, r_[c], flag != 0 ? code_.constants[a] : r_[a]); break;
      case Code::Closure: {
        vm::Code& child = *code_.children[wide];
        const int count = child.program.captures;
        r_[a] = enclosing(
            a, count,
            Bundle{Form::Function, std::make_shared<const Terms>(from(a, count)), {}, &child});
        break;
      }
      case Code::Call:
        r_[a] = compiler_.call(code_.sites[wide], from(a, code_.sites[wide].registers));
        break;
      case Code::Apply: r_[a] = compiler_.apply(r_[a + b], from(a, b)); break;
      case Code::Primitive: r_[a] = primitive(static_cast<lang::Primitive>(flag), a, b); break;
      case Code::SetGlobal: refuse("assign a global");
      case Code::SetAttribute: refuse("change a picture");
      default: refuse("take time, or start anything");
    }
  }

  Term held_in(const Term& cell) const {
    if (const Bundle* own = cell.to(Form::Name)) return own->parts->front();
    return compiler_.machine.settle(compiler_.example_of(cell).as<vm::Cell>().value);
  }

  /// What has gone into something else can no longer be changed.
  Term enclosing(int first, int count, Term whole) {
    for (const Term& part : from(first, count)) {
      const std::uint64_t identity = part.to<Bundle>() ? part.to<Bundle>()->identity : 0;
      for (Term& each : r_) {
        auto* copy = std::get_if<Bundle>(&each.held);
        if (copy && copy->identity == identity) copy->identity = 0;
      }
    }
    return whole;
  }

  void change(int holder, Terms parts, const char* what) {
    const Bundle* old = r_[holder].to<Bundle>();
    if (!old || old->identity < oldest_own_)
      refuse(what, "work out a new value, under another name");
    const std::uint64_t identity = old->identity;
    const auto shared = std::make_shared<const Terms>(std::move(parts));
    for (Term& each : r_) {
      auto* copy = std::get_if<Bundle>(&each.held);
      if (copy && copy->identity == identity) copy->parts = shared;
    }
  }

  void set_element(int list, const Term& position, const Term& element) {
    if (!position.to<Known>() || !position.to<Known>()->value.is_number())
      refuse("set an element that it chooses by its place, or by a key");
    Terms parts = compiler_.elements(r_[list], "a selector");
    parts[vm::index_of(compiler_.example_of(r_[list]).as<vm::List>(),
                       position.to<Known>()->value)] = element;
    change(list, std::move(parts), "change an aggregate that it did not make here");
  }

  Term located(const Term& list, const Term& count, lang::Anchor anchor) const {
    if (anchor == lang::Anchor::Start ||
        (count.to<Known>() && count.to<Known>()->value.to<vm::Text>()))
      return count;
    const vm::List& example = vm::to_list(compiler_.example_of(list), "a selector");
    if (count.to<Known>()) return Value(vm::locate(example, count.to<Known>()->value, anchor));
    if (anchor != lang::Anchor::End) refuse("count from an aggregate's pointer by its place");
    return compiler_.arithmetic(Code::Subtract,
                                Value(static_cast<double>(example.items.size() + 1)), count);
  }

  Term primitive(lang::Primitive which, int first, int count) {
    using enum lang::Primitive;
    const Terms given = from(first, count);
    if (which == Copy)
      return given[0].is_list()
                 ? compiler_.list(compiler_.elements(given[0], ""), Algebra::keys_of(given[0]))
                 : given[0];
    if (which == Extend || which == Collect) {
      Terms all = compiler_.elements(given[0], "");
      all.insert(all.end(), given.begin() + 1, which == Extend ? given.end() : given.begin() + 2);
      return enclosing(first, count, compiler_.list(std::move(all)));
    }
    if (which == SetKeys) {
      std::vector<std::string> keys;
      for (const Term& key : compiler_.elements(given[1], "")) {
        const Value text = compiler_.example_of(key);
        keys.push_back(text.is_none() ? "" : vm::to_text(text, "a key"));
      }
      return compiler_.list(compiler_.elements(given[0], ""), std::move(keys));
    }
    if (which == Raise && (!ways_.empty() || !returns_.empty() || assembler_.block() > 0))
      refuse("fail at some places and not at others", "give those places a colour");
    constexpr std::array harmless{Contains,    PositionOf, Find,   Format,   Concatenate, Revision,
                                  PlaceOrNone, PeekPlace,  IsType, IsAction, Fits,        Raise};
    if (std::ranges::count(harmless, which) == 0) refuse("change anything outside itself");
    std::vector<Value> values;
    for (const Term& term : given) {
      const std::optional<Value> value = compiler_.value_of(term);
      const bool needs_only_kind =
          which == Revision || which == IsType || which == IsAction || which == PlaceOrNone;
      if (which == PeekPlace && !value) return term;
      if (!value && !needs_only_kind)
        refuse("make a text of, or search for, what differs from place to place");
      values.push_back(value ? *value : compiler_.example_of(term));
    }
    return vm::run_primitive(compiler_.machine, which, values);
  }

  Compiler& compiler_;
  Assembler& assembler_;
  vm::Code& code_;
  const std::vector<lang::Instruction>& program_;
  std::uint64_t oldest_own_;  ///< The identity of the first bundle that this call may have made.
  /// By when they are to be taken up, and where.
  std::map<std::pair<int, int>, std::vector<Way>> ways_;
  std::vector<Way> returns_;

  // The way that is being followed.
  Terms r_;
  int next_ = 0;
  bool is_going_ = false;
};

}  // namespace

Term Compiler::trace(vm::Code& code, Terms arguments) {
  if (++depth > deepest_call)
    refuse(fmt::format("nest its calls more than {} deep", deepest_call),
           "a function that calls itself needs a count that is the same at every place");
  Term result = Tracer(*this, code).run(std::move(arguments));
  --depth;
  return result;
}

}  // namespace appl::stdlib::shading
