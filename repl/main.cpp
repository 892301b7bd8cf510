#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <new>

#include "command_line.hpp"
#include "commands/commands.hpp"
#include "commands/rehearsal.hpp"
#include "terminal.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace appl::cli {
namespace {

int carry_out(const Request& request) {
  switch (request.command) {
    case Request::Command::Converse: return converse(request);
    case Request::Command::Run: return run(request);
    case Request::Command::Render: return render(request);
    case Request::Command::Join: return join(request);
    case Request::Command::Check: return check(request);
    case Request::Command::Format: return format(request);
    case Request::Command::Serve: return serve_editor();
    case Request::Command::Help: return help(request);
    case Request::Command::Completion: return completion(request);
    case Request::Command::Nothing: break;
  }
  return 0;
}

int complain(const std::string& message, int status) {
  if (stop_signal() == 0) say("appl: error: " + message + "\n");
  return status;
}

/// Frames and aggregates are freed and made again all the time, and memory that has been handed
/// back to the system is slow to get anew.
void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
}

/// When memory runs out, a little is needed to say where.
void keep_memory_for_last_words() {
  static std::atomic<void*> kept = std::malloc(4 << 20);
  std::set_new_handler([] {
    std::free(kept.exchange(nullptr));
    throw std::bad_alloc();
  });
}

int run_program(std::vector<std::string> arguments) {
  try {
    const std::optional<Request> request =
        with_scene_found(parse_command_line(std::move(arguments)));
    const int status = request ? carry_out(*request) : exit_mistake;
    return std::fflush(stdout) == 0 ? status : complain("cannot print", exit_mistake);
  } catch (const UsageError& error) {
    return complain(error.what(), exit_usage);
  } catch (const RecordError& error) {
    say(error.what());
    return exit_mistake;
  } catch (const std::bad_alloc&) {
    return complain("this machine has run out of memory", exit_mistake);
  } catch (const std::exception& error) {
    return complain(error.what(), exit_mistake);
  }
}

}  // namespace
}  // namespace appl::cli

int main(int count, char** arguments) {
  appl::cli::keep_freed_memory();
  appl::cli::keep_memory_for_last_words();
  appl::cli::watch_signals();
  const int status = appl::cli::run_program({arguments + 1, arguments + count});
  if (const int signal = appl::cli::stop_signal(); signal != 0 && status != 0) {
    // Dying of the signal itself tells a shell to stop the loop that we may be in.
    appl::cli::say("appl: interrupted\n");
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  }
  return status;
}
