#include "runtime/engine/state.hpp"

namespace appl {
namespace {

/// Asks something of the agenda, and waits for the strand to be run again. False if the process is
/// being stopped and cannot be thrown at, because it is unwinding already.
bool wait(detail::EngineState& state, const std::function<void()>& request) {
  vm::Processes::Process* process = state.machine.processes.running();
  if (!process)
    throw Error("only a process's own code can wait, not a callback that it has led to");
  if (!process->stopped) {
    *state.serve([&] {
      request();
      return Value();
    });
    process->coroutine.suspend();
  }
  if (process->stopped && std::uncaught_exceptions() > 0) return false;
  if (process->stopped) throw Process::Stopped{};
  if (process->failure) throw state.to_error(*std::exchange(process->failure, std::nullopt));
  return true;
}

}  // namespace

Process::Process(Engine& engine) : state_(*engine.state_) {}

void Process::pause(double frames) {
  wait(state_, [&] { state_.machine.agenda.pause(frames); });
}

void Process::wait_until(const std::function<bool()>& condition) {
  vm::Agenda& agenda = state_.machine.agenda;
  while (!condition()) {
    if (!wait(state_, [&] { agenda.poll(); })) return;
  }
  if (const auto* process = state_.machine.processes.running(); process && !process->stopped)
    agenda.wake();
}

void Process::run_with(const std::string& statements, const std::vector<Value>& arguments) {
  wait(state_, [&] { state_.enter(state_.machine.agenda.add(true), statements, arguments); });
}

}  // namespace appl
