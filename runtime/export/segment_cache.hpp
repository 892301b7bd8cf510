#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>

namespace appl::output {

/// Encoded segments, kept from one render to the next. Nothing that goes wrong with it is an error:
/// the segment is only encoded again. Several programs may use one folder at once.
class SegmentCache {
public:
  struct Key {
    std::uint64_t opening;  ///< Of the settings and the first frame.
    std::uint64_t whole;
  };

  /// With no folder, or one that others could change, it keeps nothing.
  SegmentCache(const std::string& folder, std::uintmax_t most_bytes);

  [[nodiscard]] bool may_have(std::uint64_t opening) const;
  [[nodiscard]] std::optional<std::string> fetch(Key key) const;
  void keep(Key key, const std::filesystem::path& file) const;

private:
  /// Removes those that were used longest ago.
  void trim() const;

  std::filesystem::path folder_;
  std::uintmax_t most_bytes_;
  std::set<std::string> names_;  ///< As they were at the start.
};

}  // namespace appl::output
