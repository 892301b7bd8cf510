#pragma once

#include <appl/result.hpp>
#include <map>

namespace appl::cli {

/// What a script has written and removed, for a host that leaves the disk as it is.
class UnwrittenFiles {
public:
  void write(const std::string& path, std::string_view content) { contents_[path] = content; }
  void remove(const std::string& path) { contents_[path].reset(); }
  [[nodiscard]] bool has_changed(const std::string& path) const { return contents_.contains(path); }

  /// For one that has changed. Throws Failure if it was removed.
  [[nodiscard]] const std::string& read(const std::string& path) const {
    const std::optional<std::string>& content = contents_.at(path);
    return content ? *content : throw Failure("cannot read " + path + ": it was removed");
  }

private:
  std::map<std::string, std::optional<std::string>> contents_;
};

}  // namespace appl::cli
