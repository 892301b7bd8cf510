#include "runtime/host/files/child_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <appl/host.hpp>
#include <array>
#include <csignal>
#include <filesystem>
#include <utility>

#include "runtime/frame/stopping.hpp"

namespace appl::output {

std::optional<std::string> find_program(const std::string& name) {
  const char* path = std::getenv("PATH");
  for (std::string_view folders = path ? path : "/usr/bin:/bin"; !folders.empty();) {
    const std::string_view folder = folders.substr(0, folders.find(':'));
    const std::string program = std::filesystem::absolute(std::filesystem::path(folder) / name);
    if (access(program.c_str(), X_OK) == 0) return program;
    folders.remove_prefix(std::min(folder.size() + 1, folders.size()));
  }
  return std::nullopt;
}

ChildProcess::ChildProcess(std::vector<std::string> arguments, std::function<bool()> cancelled,
                           const std::string& folder, Flow flow)
    : name_(std::filesystem::path(arguments[0]).filename().string()),
      cancelled_(std::move(cancelled)) {
  // Our end is the first.
  std::array<int, 2> input{-1, -1};
  std::array<int, 2> output{-1, -1};
  int error = 0;
  for (auto* ends : {&input, &output}) {
    if (pipe2(ends->data(), O_CLOEXEC) != 0) error = errno;
  }
  if (flow == Flow::Takes) std::swap(input[0], input[1]);
  // With room for more of a frame, we and the child wake each other less often.
  fcntl(input[0], F_SETPIPE_SZ, flow == Flow::Takes ? 256 << 10 : 1 << 20);
  fcntl(input[0], F_SETFL, O_NONBLOCK);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  if (flow == Flow::Takes) {
    posix_spawn_file_actions_adddup2(&files, input[1], STDIN_FILENO);
  } else {
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  }
  posix_spawn_file_actions_adddup2(&files, flow == Flow::Gives ? input[1] : output[1],
                                   STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, output[1], STDERR_FILENO);
  if (!folder.empty()) posix_spawn_file_actions_addchdir_np(&files, folder.c_str());
  // In a group of its own, so that Ctrl-C comes to us alone and we decide what is kept.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  std::vector<char*> list(arguments.size() + 1);
  std::ranges::transform(arguments, list.begin(),
                         [](std::string& argument) { return argument.data(); });
  if (error == 0)
    error = posix_spawn(&process_, list[0], &files, &attributes, list.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  // While we hold the far end too, writing can never raise SIGPIPE.
  if (flow == Flow::Takes && error == 0) {
    far_end_ = input[1];
  } else {
    close(input[1]);
  }
  close(output[1]);
  input_ = input[0];
  output_ = output[0];
  if (error == 0) return;
  close(input_);
  close(output_);
  throw Failure(fmt::format("cannot start {}: {}", name_, std::generic_category().message(error)));
}

ChildProcess::~ChildProcess() {
  if (process_ > 0) {
    kill(-process_, SIGKILL);
    waitpid(process_, nullptr, 0);
  }
  for (const int end : {input_, far_end_, output_}) close(end);
}

bool ChildProcess::listen(short events) {
  constexpr std::size_t most_kept = 64 << 10;
  constexpr int patience_ms = 10;
  allow_stop();
  if (cancelled_()) {
    // A script's own interrupt is no error for TRY to catch, so it is given a moment to come.
    for (int wait = 0; wait < 3; ++wait) {
      allow_stop();
      poll(nullptr, 0, patience_ms);
    }
    throw Failure("interrupted");
  }
  std::array<pollfd, 2> watched{{{output_, POLLIN, 0}, {input_, events, 0}}};
  if (poll(watched.data(), events != 0 ? 2 : 1, patience_ms) <= 0 || watched[0].revents == 0)
    return true;
  std::array<char, 4096> buffer{};
  const ssize_t count = read(output_, buffer.data(), buffer.size());
  if (count > 0 && complaints_.size() < most_kept) complaints_.append(buffer.data(), count);
  return count > 0;
}

void ChildProcess::feed(std::span<const std::uint8_t> bytes) {
  // Most of them are lent to the pipe, not copied. The last pipeful is copied, so by the time that
  // it is in, all that were lent have been read.
  const auto pipeful = static_cast<std::size_t>(fcntl(input_, F_GETPIPE_SZ));
  while (!bytes.empty()) {
    const iovec lent{const_cast<std::uint8_t*>(bytes.data()), bytes.size() - pipeful};
    ssize_t count = bytes.size() > pipeful ? vmsplice(input_, &lent, 1, SPLICE_F_NONBLOCK) : -1;
    // A sandbox may forbid lending.
    if (bytes.size() <= pipeful || (count < 0 && errno != EAGAIN))
      count = write(input_, bytes.data(), std::min(bytes.size(), pipeful));
    if (count >= 0) {
      bytes = bytes.subspan(count);
    } else if ((errno != EAGAIN && errno != EINTR) || !listen(POLLOUT)) {
      finish();
      throw Failure(fmt::format("{} stopped before the film's end", name_));
    }
  }
}

std::size_t ChildProcess::take(std::span<std::uint8_t> room) {
  while (true) {
    const ssize_t count = read(input_, room.data(), room.size());
    if (count >= 0 || (errno != EAGAIN && errno != EINTR)) return std::max<ssize_t>(count, 0);
    listen(POLLIN);
  }
}

void ChildProcess::end_input() {
  if (far_end_ >= 0) close(std::exchange(input_, -1));
}

void ChildProcess::finish() {
  end_input();
  while (listen(0)) {
  }
  int status = 0;
  const int process = std::exchange(process_, -1);
  while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
  }
  // ffmpeg can complain of a full disk and still report success.
  const bool could_not_write = complaints_.find("Error writing") != std::string::npos ||
                               complaints_.find("Error closing") != std::string::npos;
  if (WIFEXITED(status) && WEXITSTATUS(status) == 0 && !could_not_write) return;
  const std::string first = complaints_.substr(0, complaints_.find('\n'));
  const std::string ending = WIFEXITED(status) ? fmt::format("exit status {}", WEXITSTATUS(status))
                                               : fmt::format("signal {}", WTERMSIG(status));
  throw ChildFailure(fmt::format("{} failed: {}", name_, first.empty() ? ending : first));
}

}  // namespace appl::output
