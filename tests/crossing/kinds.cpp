#include "tests/crossing/kinds.hpp"

#include <appl/files.hpp>
#include <filesystem>
#include <set>

namespace appl::test {

const std::vector<Kind>& kinds() {
  static const std::vector<Kind> all = [] {
    const std::string mark = "// kind: ";
    const std::filesystem::directory_iterator folder(APPL_ROOT "/tests/crossing/kinds");
    std::vector<Kind> found;
    for (const auto& path : std::set<std::filesystem::path>(begin(folder), end(folder))) {
      if (path.extension() != ".appl") continue;
      const std::string text = read_file(path);
      for (std::size_t at = text.find(mark); at != std::string::npos;) {
        const std::size_t next = text.find(mark, at + 1);
        const std::string title =
            text.substr(at + mark.size(), text.find('\n', at) - at - mark.size());
        found.push_back({title.substr(0, title.find(';')), path, text.substr(0, text.find(mark)),
                         text.substr(at, next - at), title.ends_with("; lives"),
                         title.ends_with("; unseen")});
        at = next;
      }
    }
    return found;
  }();
  return all;
}

}  // namespace appl::test
