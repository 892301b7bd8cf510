#pragma once

#include <appl/errand.hpp>
#include <atomic>
#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <thread>

namespace appl::cli {

/// The files that are being made on other threads, by their paths. When this is destroyed, writes
/// are finished and films are given up.
class Errands {
public:
  /// If the file is being written already, only the newest content is written next.
  void write(const std::string& path, Pieces content);
  /// Throws Failure if that film is being made already.
  void render(const std::string& path, FilmOrder order);
  /// Waits up to this long for it to end. An end is told only once.
  ErrandState state_of(const std::string& path, double seconds);
  /// Asks it to stop, and does not wait.
  void cancel(const std::string& path);
  /// Waits until no write is under way, so that a file can be read, replaced or removed.
  void finish_writes();

private:
  struct Errand {
    ErrandState state{ErrandState::Stage::Running, 0};
    bool is_write = false;
    Pieces next{};
    std::jthread worker{};
  };

  Errand& fresh(const std::string& path);
  void keep_writing(const std::string& path, Errand& errand);

  std::mutex mutex_;
  std::condition_variable ended_;
  std::map<std::string, Errand> errands_;  ///< Last, so that its workers stop first.
};

}  // namespace appl::cli
