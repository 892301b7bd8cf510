// A halt frees the console for its next command. One that it has not finished moves to a strand of
// its own, which CONTINUE waits for. So a script can say what a conversation did, halts and all.
#include <algorithm>

#include "runtime/vm/machine.hpp"

namespace appl::vm {
namespace {

using lang::Op;

/// Whether the console's command has nothing left to do but to wait where it is.
bool only_waits(const Strand& console) {
  return console.calls.size() == 1 && console.calls[0].next->op == Op::EndCommand;
}

Strand& root_of(Strand& strand) { return strand.parent ? root_of(*strand.parent) : strand; }

/// Whether the call that it is making is an INHERITED, which is meant to reach an older definition.
bool inherits(const Activation& caller) {
  return caller.next[-1].op == Op::Call &&
         caller.code->sites[caller.next[-1].wide()].shape.inherits != lang::no_id;
}

/// Goes back to the start of the innermost statement, in the user's own code if there is any.
void retry_statement(Strand& strand) {
  const auto is_users = [](const Activation& call) {
    return call.span().file && !call.span().file->library;
  };
  const auto users = std::find_if(strand.calls.rbegin(), strand.calls.rend(), is_users);
  if (users != strand.calls.rend()) strand.calls.erase(users.base(), strand.calls.end());
  if (strand.calls.empty()) return;
  Activation& call = strand.calls.back();
  const lang::Program& program = call.code->program;
  const auto at = call.next - program.code.data() - 1;
  const auto statement = std::ranges::find_if(program.statements, [at](const lang::Stretch& each) {
    return at >= each.begin && at < each.end;
  });
  call.next = &program.code[statement == program.statements.end() ? std::max<std::ptrdiff_t>(at, 0)
                                                                  : statement->begin];
}

}  // namespace

void Agenda::end_command() {
  if (current_->calls.size() > 1 || !is_direct(*current_)) return;
  if (current_->direct) return end(*current_);
  current_->start.context = current_->calls[0].context;
  command_began_ = now_;
  continuing_ = false;
}

std::optional<std::int64_t> Agenda::clock_runs_until() const {
  if (console().state != State::Going || continuing_ || !only_waits(console())) return std::nullopt;
  return console().wake == never ? never : console().wake - 1;
}

bool Agenda::has_halted_command() const {
  const auto others = std::span(strands_).subspan(1);
  return std::any_of(others.begin(), std::ranges::find(others, false, &Strand::direct),
                     [](const Strand* strand) { return strand->state != State::Ended; });
}

void Agenda::wake_console() {
  console().state = State::Due;
  console().wake = now_;
  console().suspended_at = 0;
  continuing_ = false;
  halted_ = true;
}

/// Null if the console is between two commands.
Strand* Agenda::set_command_aside() {
  Strand& from = console();
  const std::vector<lang::Instruction>& code = from.calls[0].code->program.code;
  const lang::Instruction* last = std::ranges::find(from.calls[0].next, code.data() + code.size(),
                                                    Op::EndCommand, &lang::Instruction::op);
  if (last == code.data() + code.size()) return nullptr;

  auto& aside = machine_.heap.make<Strand>();
  aside.direct = aside.started = true;
  aside.state = from.state;
  aside.wake = from.wake;
  aside.fraction = from.fraction;
  aside.suspended_at = from.suspended_at;
  aside.rewind = std::exchange(from.rewind, 0);
  aside.branches = std::exchange(from.branches, 0);
  aside.last_branch = std::exchange(from.last_branch, nullptr);
  aside.registers = from.registers;
  aside.calls = from.calls;
  aside.start = from.start;
  const std::string_view text = from.calls[0].code->program.spans[last - code.data()].text();
  aside.name = text.substr(0, text.find_first_of(" \n;"));
  if (const lang::Instruction& call = from.calls[0].next[-1];
      from.calls.size() > 1 && call.op == Op::Call)
    aside.family = from.calls[0].code->sites[call.wide()].shape.family;
  for (Strand* strand : strands_) {
    if (strand->parent == &from) strand->parent = &aside;
  }
  strands_.insert(std::ranges::find(strands_.begin() + 1, strands_.end(), false, &Strand::direct),
                  &aside);
  from.calls.resize(1);
  from.calls[0].next = last;
  return &aside;
}

/// A plain GO or CONTINUE just ends.
void Agenda::free_console() {
  if (console().state == State::Ended) return;
  if (console().state != State::Going || !only_waits(console())) set_command_aside();
  wake_console();
}

void Agenda::halt() {
  const State state = console().state;
  if (state == State::Ended || (current_ == &console() && !machine_.activation().may_pause)) return;
  const bool just_ends = state == State::Going || (state == State::Due && only_waits(console()));
  if (!just_ends) set_command_aside();
  wake_console();
  // An EVERYFRAME finishes its frame first.
  if (current_->state != State::Hook) current_->yielding = true;
}

void Agenda::interrupt() { hold_and_halt(current_, Strand::Hold::Interrupted); }

bool Agenda::halt_at_error() {
  const std::size_t held = held_.size();
  hold_and_halt(std::exchange(failed_, nullptr), Strand::Hold::Failed);
  return held_.size() > held;
}

void Agenda::hold_and_halt(Strand* strand, Strand::Hold why) {
  const bool pointing = std::exchange(machine_.pointing.candidates, std::nullopt).has_value();
  starved_ = false;
  if (console().state == State::Ended) return;
  if (strand && (strand->state == State::Ended || strand->hold != Strand::Hold::None))
    strand = nullptr;
  const bool fresh = strand && &root_of(*strand) == &console() && command_began_ == now_;
  if (strand == &console()) {
    strand = set_command_aside();
    wake_console();
  } else {
    free_console();
  }
  phase_ = Phase::Strands;
  cursor_ = 0;
  if (!strand) return;
  // A command that fails before it has made a frame is simply typed again.
  if (fresh && (why == Strand::Hold::Failed || pointing)) return deactivate(root_of(*strand));
  strand->hold = why;
  held_.push_back(strand);
}

/// Once the film has moved on without it, a direct command that was held is given up.
void Agenda::drop_held_commands() {
  for (Strand* strand : held_) {
    if (root_of(*strand).direct) deactivate(root_of(*strand));
  }
  std::erase_if(held_, [](const Strand* strand) { return strand->state == State::Ended; });
}

void Agenda::release_held(bool commands_too) {
  for (Strand* strand : std::exchange(held_, {})) {
    if (strand->state == State::Ended) continue;
    if (root_of(*strand).direct && !commands_too) {
      deactivate(root_of(*strand));
      continue;
    }
    const Strand::Hold why = std::exchange(strand->hold, Strand::Hold::None);
    if (strand->state == State::Due) strand->wake = std::max(strand->wake, now_);
    if (strand->state == State::Hook) {
      std::size_t& cursor = strand->is_late() ? late_cursor_ : hook_cursor_;
      cursor = std::min<std::size_t>(cursor, std::ranges::find(hooks_, strand) - hooks_.begin());
    }
    if (const Code* faulty = restart_redefined(*strand, nullptr)) {
      // Its fellows would only come to the same fault, one by one.
      for (Strand* other : strands_of(lang::no_id, false)) restart_redefined(*other, faulty);
      continue;
    }
    if (why != Strand::Hold::Failed) continue;
    for_branches(*strand, &Agenda::end);
    if (strand->state == State::Polling) strand->state = State::Due;
    retry_statement(*strand);
  }
}

/// Starts again, with its arguments, the outermost call whose definition has been replaced. Returns
/// the code that it was running, which must be `only` if that is given.
const Code* Agenda::restart_redefined(Strand& strand, const Code* only) {
  if (strand.state == State::Ended) return nullptr;
  if (const Code* outer = strand.parent ? restart_redefined(*strand.parent, only) : nullptr)
    return outer;
  Dispatcher& dispatcher = machine_.dispatcher;
  for (std::size_t depth = 0; depth < strand.calls.size(); ++depth) {
    const Activation call = strand.calls[depth];
    if (call.code->definition == lang::no_id || (only && call.code != only) ||
        (depth > 0 && inherits(strand.calls[depth - 1])))
      continue;
    const lang::DefinitionId newer = dispatcher.successor(call.code->definition);
    if (newer == lang::no_id || !dispatcher.body(newer).code || call.span().file->library) continue;
    for_branches(strand, &Agenda::end);
    for (Value& argument :
         std::span(strand.registers).subspan(call.base, call.code->program.parameters)) {
      if (const Cell* cell = argument.to<Cell>())
        argument = cell->value.is_lazy() ? Value() : cell->value;
    }
    strand.calls.resize(depth);
    machine_.enter(strand, *dispatcher.body(newer).code, call.base);
    strand.calls.back().may_pause = call.may_pause;
    if (strand.state != State::Hook) strand.state = State::Due;
    if (strand.started) strand.wake = now_;
    strand.rewind = 0;
    return call.code;
  }
  return nullptr;
}

}  // namespace appl::vm
