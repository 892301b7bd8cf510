#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <appl/host.hpp>
#include <array>

namespace appl::cli {

/// Wakes a thread that waits on file descriptors. `poke` is safe in a signal handler.
class Pipe {
public:
  Pipe() {
    if (pipe2(ends_.data(), O_CLOEXEC | O_NONBLOCK) != 0) throw Failure("too many files are open");
  }
  ~Pipe() {
    for (const int end : ends_) close(end);
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;

  [[nodiscard]] int descriptor() const { return ends_[0]; }
  void poke() const { [[maybe_unused]] const auto full = write(ends_[1], "", 1); }
  void drain() const {
    for (char byte = 0; read(ends_[0], &byte, 1) > 0;) {
    }
  }

private:
  std::array<int, 2> ends_{};
};

}  // namespace appl::cli
