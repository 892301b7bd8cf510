#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace appl::output {

/// A hidden folder beside the output, where files are written before they take their names.
/// Destroying it removes whatever is not published, and any folders that were made for it.
class Staging {
public:
  /// Throws Failure if nothing can be written there.
  explicit Staging(const std::filesystem::path& output);
  ~Staging();
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;

  /// Where to write what is to become `destination`.
  std::filesystem::path stage(const std::filesystem::path& destination);
  /// Adds to a staged file.
  void append(const std::filesystem::path& staged, std::span<const std::uint8_t> bytes) const;
  void append(const std::filesystem::path& staged, std::string_view text) const;
  /// A place for a file that is never published.
  [[nodiscard]] std::filesystem::path scratch(const std::string& name) const {
    return folder_ / name;
  }
  /// Gives the newest staged file its name now.
  void publish_newest();
  /// Gives every staged file its name.
  void publish();

  [[noreturn]] void fail(const std::string& cause) const;

private:
  [[nodiscard]] std::filesystem::path resolved(const std::filesystem::path& path) const;
  void discard() noexcept;

  std::string output_;
  std::filesystem::path folder_;
  std::vector<std::filesystem::path> made_folders_;  ///< Deepest first.
  std::vector<std::filesystem::path> destinations_;
};

}  // namespace appl::output
