#include "commands/watcher.hpp"

#include <sys/stat.h>

#include <utility>

namespace appl::cli {

Watcher::Stamp Watcher::stamp_of(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return {};
  return {static_cast<std::int64_t>(status.st_ino), status.st_size, status.st_ctim.tv_sec,
          status.st_ctim.tv_nsec};
}

void Watcher::add(const std::string& path) { stamps_.try_emplace(path, stamp_of(path)); }

bool Watcher::has_changed() {
  if (since_look_.seconds() < interval) return false;
  since_look_ = {};
  bool changed = false;
  for (auto& [path, stamp] : stamps_) {
    const Stamp now = stamp_of(path);
    changed = std::exchange(stamp, now) != now || changed;
  }
  return std::exchange(changing_, changed) && !changed;
}

}  // namespace appl::cli
