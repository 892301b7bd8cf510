#include "terminal.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <mutex>
#include <system_error>

namespace appl::cli {
namespace {

std::atomic<int> received_signal = 0;
std::mutex output_mutex;
bool status_shown = false;

bool write(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size();
}

void erase_status() {
  if (status_shown) write(stderr, "\r\033[K");
  status_shown = false;
}

}  // namespace

void watch_signals() {
  struct sigaction action {};
  action.sa_handler = [](int signal) { received_signal = signal; };
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaction(signal, &action, nullptr);
  // A closed pipe or a file-size limit then comes as an error, which we can clean up after.
  action.sa_handler = SIG_IGN;
  for (const int signal : {SIGPIPE, SIGXFSZ}) sigaction(signal, &action, nullptr);
}

int stop_signal() { return received_signal; }

bool messages_reach_terminal() { return isatty(STDERR_FILENO) != 0; }

void say(std::string_view message) {
  if (message.empty()) return;
  const std::lock_guard lock(output_mutex);
  std::fflush(stdout);
  erase_status();
  write(stderr, message);
}

void notice(const std::string& message) { say("appl: note: " + message + "\n"); }

void show_status(const std::string& line) {
  const std::lock_guard lock(output_mutex);
  if (line.empty()) return erase_status();
  write(stderr, "\r" + line + "\033[K");
  status_shown = true;
}

void TerminalHost::print(std::string_view line) {
  const std::lock_guard lock(output_mutex);
  erase_status();
  if (!write(stdout, line) || !write(stdout, "\n"))
    throw Failure("cannot print: " + std::generic_category().message(errno));
}

}  // namespace appl::cli
