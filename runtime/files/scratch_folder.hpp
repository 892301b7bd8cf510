#pragma once

#include <appl/result.hpp>
#include <cstdlib>
#include <filesystem>

namespace appl::output {

/// For a child process to work in. It is removed, with all in it, when this is destroyed.
class ScratchFolder {
public:
  ScratchFolder()
      : path(std::filesystem::absolute(std::filesystem::temp_directory_path() / "appl-XXXXXX")) {
    if (!mkdtemp(path.data())) throw Failure("cannot make the scratch folder " + path);
  }
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  std::string path;
};

}  // namespace appl::output
