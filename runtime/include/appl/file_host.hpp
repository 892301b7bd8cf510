#pragma once

#include <appl/files.hpp>
#include <vector>

namespace appl {

/// The folders in which scripts may read files, and SAVE them. "/" grants all.
struct Grants {
  std::vector<std::string> read{};
  std::vector<std::string> write{};
  bool ffmpeg = false;  ///< Whether it may be started, to decode sounds.
  bool tex = false;     ///< Whether it may be started for formulas, and they be cached.
  bool hidden = true;   ///< Whether the folders include what has a name that starts with a dot.
  std::string giver = "this host";  ///< What a refusal blames.

  static Grants everything() { return {{"/"}, {"/"}, true, true}; }
};

/// A host that prints to standard output, and lets scripts reach the files that it is told to.
class FileHost : public Host {
public:
  explicit FileHost(Grants own_grants = {}) : grants(std::move(own_grants)) {}

  void print(std::string_view line) override;
  Script read_script(const std::string& name, const std::string& using_script) override;
  std::string read_data(const std::string& name, const std::string& script) override;
  void write_data(const std::string& name, const std::string& script,
                  std::string_view content) override;
  void remove_data(const std::string& name, const std::string& script) override;
  std::vector<std::string> list_folder(const std::string& name, const std::string& script) override;

  Grants grants;

protected:
  /// The path of a file that a script may read. Throws Failure.
  [[nodiscard]] std::string readable(const std::string& name, const std::string& script) const;
  /// The same, for one that it may write.
  [[nodiscard]] std::string writable(const std::string& name, const std::string& script) const;
  /// For a file that is too large to read whole: a text that changes when it does.
  static std::string version_of(const std::string& path);
};

}  // namespace appl
