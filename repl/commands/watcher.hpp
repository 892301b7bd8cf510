#pragma once

#include <array>
#include <map>
#include <string>

#include "stopwatch.hpp"

namespace appl::cli {

/// Notices that files have been saved. It looks at their names, not at open files, so it does not
/// matter whether an editor writes in place, renames a copy over the file, or deletes it first.
class Watcher {
public:
  static constexpr double interval = 0.04;

  /// Does nothing if it is watched already.
  void add(const std::string& path);
  /// True once some have changed and then stayed the same for an interval, so that a file is not
  /// read half written. Looks at most once an interval.
  bool has_changed();

private:
  using Stamp = std::array<std::int64_t, 4>;
  static Stamp stamp_of(const std::string& path);

  std::map<std::string, Stamp> stamps_;
  Stopwatch since_look_;
  bool changing_ = false;
};

}  // namespace appl::cli
