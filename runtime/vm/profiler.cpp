#include "runtime/vm/profiler.hpp"

namespace appl::vm {
namespace {

/// The library's private helpers count as part of what calls them.
bool is_listed(const lang::Program& program) {
  const lang::SourceFile* file = program.spans.back().file;
  if (!file || program.generated) return false;
  return !file->library || (!program.name.empty() && !program.name.starts_with('_'));
}

}  // namespace

void Profiler::end_slice(const Strand& strand) {
  // Under deep recursion only the innermost calls are seen, or each sample would take for ever.
  constexpr int most_calls = 200;
  const double seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
  ++samples_;
  int seen = 0;
  bool innermost = true;
  const auto charge = [&](const Code* code) {
    Account& account = accounts_[code];
    if (std::exchange(innermost, false)) account.own_seconds += seconds;
    if (std::exchange(account.last_sample, samples_) != samples_) account.seconds += seconds;
  };
  for (const Strand* each = &strand; each; each = each->caller) {
    for (auto call = each->calls.rbegin(); call != each->calls.rend() && ++seen <= most_calls;
         ++call) {
      if (is_listed(call->code->program)) charge(call->code);
    }
  }
  if (innermost) charge(nullptr);
  start_slice();
}

}  // namespace appl::vm
