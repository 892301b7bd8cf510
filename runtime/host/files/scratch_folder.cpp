#include <appl/files.hpp>
#include <cstdlib>
#include <filesystem>

namespace appl {

namespace fs = std::filesystem;

ScratchFolder::ScratchFolder() : path(fs::absolute(fs::temp_directory_path() / "appl-XXXXXX")) {
  if (!mkdtemp(path.data())) throw Failure("cannot make the scratch folder " + path);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path, ignored);
}

}  // namespace appl
