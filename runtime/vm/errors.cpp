// Saying where an error happened, and finding the TRY that catches it.
#include "runtime/vm/machine.hpp"

namespace appl::vm {
namespace {

/// One line of the story: a program, and where in it things stand.
struct Step {
  std::string_view name;
  lang::Span span;
  bool started = false;  ///< It began a strand, where others were called.
};

/// The user's own code, from the innermost call out, through TOGETHERs and script entered from C++.
std::vector<Step> steps_to(const Strand* strand) {
  std::vector<Step> steps;
  lang::Span branched;  // Where the parent started this branch, which says more than its TOGETHER.
  const auto add = [&](std::string_view name, lang::Span span) {
    if (span.file && !span.file->library) steps.push_back({name, span});
  };
  for (; strand; strand = strand->caller ? strand->caller : strand->parent) {
    const std::size_t before = steps.size();
    for (auto call = strand->calls.rbegin(); call != strand->calls.rend(); ++call) {
      const lang::Span span = branched.file ? std::exchange(branched, {}) : call->span();
      if (!call->code->program.generated) add(call->code->program.name, span);
    }
    if (strand->origin.file && steps.size() > before) steps.back().started = true;
    if (strand->parent) {
      branched = strand->origin;
    } else {
      add("", strand->origin);
    }
  }
  return steps;
}

}  // namespace

void Machine::locate(lang::Diagnostic& diagnostic, const Strand& strand) const {
  constexpr std::size_t most_lines = 8;
  const std::vector<Step> steps = steps_to(&strand);
  if (!steps.empty()) diagnostic.span = steps[0].span;

  std::vector<std::string>& trail = diagnostic.trail;
  for (std::size_t at = 0, count = 1; at + 1 < steps.size(); at += std::exchange(count, 1)) {
    const auto call_at = [&](std::size_t index) {
      return std::tuple(steps[index].name, steps[index + 1].span.file, steps[index + 1].span.begin);
    };
    while (at + count + 1 < steps.size() && call_at(at + count) == call_at(at)) ++count;
    if (trail.size() == most_lines && steps.size() - at > 4) {
      count = steps.size() - at - 3;
      trail.push_back(fmt::format("… and {} more calls", count));
    } else if (!steps[at].name.empty()) {
      trail.push_back(fmt::format(
          "in {}, {} at {}{}", steps[at].name, steps[at].started ? "started" : "called",
          lang::describe(steps[at + 1].span), count > 1 ? fmt::format(" ({} times)", count) : ""));
    }
  }
  const Strand* owner = &strand;
  while (owner->caller) owner = owner->caller;
  const std::string where = owner == &agenda.console() || owner->name.empty()
                                ? ""
                                : fmt::format("on the strand {}, ", owner->name);
  trail.push_back(fmt::format("{}at movie time {}", where, agenda.movie_time()));
}

void Machine::warn(std::string message, std::string help) {
  if (std::ranges::count(warnings, message, &lang::Diagnostic::message) > 0) return;
  warn_here(std::move(message), std::move(help));
}

void Machine::warn_here(std::string message, std::string help) {
  lang::Diagnostic warning{.message = std::move(message), .help = std::move(help), .warning = true};
  locate(warning, running_ ? *running_ : agenda.current());
  warning.trail.clear();
  const auto is_same = [&](const lang::Diagnostic& given) {
    return given.span.file == warning.span.file && given.span.begin == warning.span.begin &&
           given.message == warning.message;
  };
  if (std::ranges::none_of(warnings, is_same)) warnings.push_back(std::move(warning));
}

void Machine::note_caught(const ScriptError& error) {
  last_caught = error;
  last_error = make_text(heap, error.diagnostic.message);
}

bool Machine::recover(Strand& strand, const ScriptError& error) {
  if (!error.catchable || strand.state == Strand::State::Ended) return false;
  for (std::size_t depth = strand.calls.size(); depth > 0; --depth) {
    Activation& call = strand.calls[depth - 1];
    const lang::Program& program = call.code->program;
    const auto at = call.next - program.code.data() - 1;
    for (const lang::Handler& handler : program.handlers) {
      if (at < handler.begin || at >= handler.end) continue;
      call.next = &program.code[handler.target];
      strand.calls.resize(depth);
      note_caught(error);
      agenda.stop_waiting(strand);
      return true;
    }
  }
  return false;
}

}  // namespace appl::vm
