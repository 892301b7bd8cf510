#include "conversation/terminal_modes.hpp"

#include <termios.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <string_view>

namespace appl::cli {
namespace {

termios shell_modes;
bool pastes_marked = false;
std::atomic<bool> modes_saved = false;

/// It may run in a signal's handler.
bool restore_in_emergency() {
  if (!modes_saved.exchange(false)) return false;
  tcsetattr(STDIN_FILENO, TCSANOW, &shell_modes);
  const auto put = [](std::string_view text) {
    return write(STDOUT_FILENO, text.data(), text.size()) > 0;
  };
  if (pastes_marked) put("\033[?2004l");
  put("\nappl: stopped by a crash or the loss of the display; start it again to go on\n");
  return true;
}

}  // namespace

SavedTerminalModes::SavedTerminalModes(bool marks_pastes) {
  pastes_marked = marks_pastes;
  modes_saved = tcgetattr(STDIN_FILENO, &shell_modes) == 0;
  // Other threads are still running, so nothing more may be destroyed.
  std::atexit([] {
    if (restore_in_emergency()) _exit(EXIT_FAILURE);
  });
  struct sigaction action {};
  action.sa_flags = SA_RESETHAND;
  action.sa_handler = [](int signal) {
    restore_in_emergency();
    std::raise(signal);
  };
  for (const int signal : {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGQUIT})
    sigaction(signal, &action, nullptr);
}

SavedTerminalModes::~SavedTerminalModes() {
  if (modes_saved.exchange(false)) tcsetattr(STDIN_FILENO, TCSANOW, &shell_modes);
}

}  // namespace appl::cli
