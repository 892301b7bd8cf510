#include "terminal.hpp"

#include <poll.h>
#include <unistd.h>

#include <appl/export.hpp>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <mutex>
#include <system_error>

#include "pipe.hpp"

namespace appl::cli {
namespace {

std::atomic<int> received_signal = 0;
std::atomic<int> signal_count = 0;
std::mutex output_mutex;
bool status_shown = false;
bool coloured = false;
std::function<void()> clear_prompt;
const Pipe* signal_pipe = nullptr;

bool write(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size();
}

void erase_status() {
  if (clear_prompt) clear_prompt();
  if (status_shown) write(stderr, "\r\033[K");
  status_shown = false;
}

/// Whole lines take a colour, so that their text can still be searched for.
std::string in_colour(std::string_view message) {
  std::string text;
  while (!message.empty()) {
    const std::string_view line = message.substr(0, message.find('\n'));
    message.remove_prefix(std::min(line.size() + 1, message.size()));
    const auto has = [line](std::string_view part) {
      return line.find(part) != std::string_view::npos;
    };
    const std::string colour = line.starts_with("  help:") ? "36"
                               : line.starts_with(' ')     ? ""
                               : has(" error: ")           ? "1;31"
                               : has(" warning: ")         ? "1;33"
                                                           : "2";
    text += colour.empty() ? std::string(line) + "\n"
                           : "\033[" + colour + "m" + std::string(line) + "\033[m\n";
  }
  return text;
}

}  // namespace

void watch_signals() {
  // Never destroyed, since a signal may come at any time.
  signal_pipe = new Pipe;
  struct sigaction action {};
  action.sa_handler = [](int signal) {
    const int cause = errno;
    received_signal = signal;
    ++signal_count;
    signal_pipe->poke();
    errno = cause;
  };
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaction(signal, &action, nullptr);
  // A closed pipe or a file-size limit then comes as an error, which we can clean up after.
  action.sa_handler = SIG_IGN;
  for (const int signal : {SIGPIPE, SIGXFSZ}) sigaction(signal, &action, nullptr);
}

int stop_signal() { return received_signal; }

int signals_received() { return signal_count; }

bool take_interrupt() {
  int interrupt = SIGINT;
  return received_signal.compare_exchange_strong(interrupt, 0);
}

void await_signal() {
  pollfd waited{signal_pipe->descriptor(), POLLIN, 0};
  poll(&waited, 1, -1);
  signal_pipe->drain();
}

void end_await_signal() { signal_pipe->poke(); }

std::mutex& terminal_mutex() { return output_mutex; }

void before_output(std::function<void()> clear) {
  const std::lock_guard lock(output_mutex);
  clear_prompt = std::move(clear);
}

void use_colour() { coloured = true; }

void answer(std::string_view text) {
  const std::lock_guard lock(output_mutex);
  erase_status();
  write(stdout, text);
}

bool messages_reach_terminal() { return isatty(STDERR_FILENO) != 0; }

void say(std::string_view message) {
  if (message.empty()) return;
  const std::lock_guard lock(output_mutex);
  std::fflush(stdout);
  erase_status();
  write(stderr, coloured ? in_colour(message) : message);
}

void notice(const std::string& message) { say("appl: note: " + message + "\n"); }

void warning(const std::string& message) { say("appl: warning: " + message + "\n"); }

void show_status(const std::string& line) {
  const std::lock_guard lock(output_mutex);
  if (line.empty()) return erase_status();
  write(stderr, "\r" + line + "\033[K");
  status_shown = true;
}

void check_not_replaced(const std::string& file, const std::string& output) {
  if (!output.empty() && would_replace(output, file))
    throw Failure("the film would be written over " + file +
                  ", which this uses; give -o another name");
}

Script TerminalHost::read_script(const std::string& name, const std::string& using_script) {
  check_not_replaced(beside(using_script, name), output);
  return StandardHost::read_script(name, using_script);
}

std::string TerminalHost::read_data(const std::string& name, const std::string& script) {
  check_not_replaced(beside(script, name), output);
  errands_.finish_writes();
  return StandardHost::read_data(name, script);
}

std::shared_ptr<Clip> TerminalHost::open_clip(const std::string& file) {
  check_not_replaced(file, output);
  return StandardHost::open_clip(file);
}

void TerminalHost::write_data(const std::string& name, const std::string& script,
                              std::string_view content) {
  if (name.ends_with(".appl"))
    throw Failure(
        "data is not written as a script; end the name in .json or .txt, or use TRANSCRIPT");
  errands_.finish_writes();
  StandardHost::write_data(name, script, content);
  // Only a file that exists can be told by its other names.
  check_not_replaced(beside(script, name), output);
}

void TerminalHost::remove_data(const std::string& name, const std::string& script) {
  errands_.finish_writes();
  StandardHost::remove_data(name, script);
}

std::vector<std::string> TerminalHost::list_folder(const std::string& name,
                                                   const std::string& script) {
  errands_.finish_writes();
  return StandardHost::list_folder(name, script);
}

void TerminalHost::print(std::string_view line) {
  if (output == "-") return say(std::string(line) + "\n");
  const std::lock_guard lock(output_mutex);
  erase_status();
  if (!write(stdout, line) || !write(stdout, "\n"))
    throw Failure("cannot print: " + std::generic_category().message(errno));
}

}  // namespace appl::cli
