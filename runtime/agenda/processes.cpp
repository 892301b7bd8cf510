#include "runtime/agenda/processes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/values/limits.hpp"
#include "runtime/vm/machine.hpp"

namespace appl::vm {
namespace {

using lang::Op;

/// The strand's registers. Each has no value until it is so.
enum Flag : std::uint16_t { Finished, BranchFailed };

lang::Instruction jump(int by) {
  lang::Instruction instruction{Op::Jump};
  instruction.set_wide(by);
  return instruction;
}

}  // namespace

Code& Processes::program() {
  if (program_) return *program_;
  lang::Program program{.purpose = lang::Purpose::Command,
                        .registers = 2,
                        .constants = {true},
                        .handlers = {{1, 2, 5}}};
  program.code = {{Op::RunNative}, {Op::Join},      {Op::IsBound, 0, Finished},
                  jump(-4),        {Op::Return, 1}, {Op::LoadConstant, 0, BranchFailed},
                  jump(-7)};
  program.spans.resize(program.code.size());
  body_.native = [this](const Call& call) { return take_turn(call); };
  return *(program_ = &machine_.load(std::move(program)));
}

void Processes::start(std::string_view name, std::function<void()> work) {
  if (live_.size() >= max_processes)
    abort_script(fmt::format("there are more than {} host processes", max_processes));
  if (!machine_.activation().may_pause)
    fail(fmt::format("{} takes time, which cannot pass here", name), "SCHEDULE it instead");
  Strand& strand = machine_.agenda.add(true);
  strand.name = name;
  strand.native = &body_;
  strand.native_count = 2;
  machine_.enter(strand, program(), 0);
  strand.registers[Finished] = strand.registers[BranchFailed] = Value::unbound();
  live_[&strand] = std::make_unique<Process>(std::move(work));
  strand.is_process = true;
  machine_.agenda.join();
}

Value Processes::take_turn(const Call& call) {
  Process& process = *live_.at(&machine_.agenda.current());
  if (!std::exchange(call.values[BranchFailed], Value::unbound()).is_unbound())
    process.failure = machine_.last_caught;
  resume(process);
  if (process.coroutine.has_finished()) call.values[Finished] = Value::truth(true);
  return {};
}

void Processes::resume(Process& process) {
  struct Turn {
    Process*& current;
    Process* outer;
    ~Turn() { std::exchange(current, outer)->in_progress = false; }
  } const turn{current_, std::exchange(current_, &process)};
  process.in_progress = true;
  process.coroutine.resume();
}

void Processes::note_ended(const Strand& strand) {
  ended_.push_back(std::move(live_.extract(&strand).mapped()));
  ended_.back()->stopped = true;
}

/// One that has ended itself is still on its way back, and waits for the next time.
void Processes::unwind() {
  const auto next = [this] {
    return std::ranges::find_if(ended_, [](const auto& each) { return !each->in_progress; });
  };
  for (auto found = next(); found != ended_.end(); found = next()) {
    const std::unique_ptr<Process> process = std::move(*found);
    ended_.erase(found);
    try {
      if (process->coroutine.has_started() && !process->coroutine.has_finished()) resume(*process);
    } catch (const ScriptError&) {
      // No strand is left to blame.
    }
  }
}

void Processes::stop_all() {
  while (!live_.empty() || !ended_.empty()) {
    for (Strand* strand : machine_.agenda.strands_of(lang::no_id, false)) {
      if (strand->is_process) machine_.agenda.deactivate(*strand);
    }
    unwind();
  }
}

}  // namespace appl::vm
