#pragma once

namespace appl::cli {

/// Notes Ctrl-C and its kin, so that work can stop cleanly.
void watch_signals();
/// The signal that asked us to stop, or 0.
int stop_signal();
/// How many have come in all, whether or not they have been forgotten.
int signals_received();
/// Whether it was Ctrl-C, which is then forgotten.
bool take_interrupt();
/// Blocks until a signal comes, or `end_await_signal` is called.
void await_signal();
void end_await_signal();

}  // namespace appl::cli
