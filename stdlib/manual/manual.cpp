#include "stdlib/manual/manual.hpp"

#include <sstream>

#include "stdlib/sources.hpp"

namespace appl::stdlib {

const Manual& manual() {
  static const Manual read = [] {
    constexpr std::string_view folder = "prelude/";
    Manual all;
    for (const auto& [path, text] : built_in_sources()) {
      if (!path.ends_with("/help.txt")) continue;
      std::istringstream lines{std::string(text)};
      auto& [topic, subject] = all.topics.emplace_back(Manual::Topic{
          std::string(path.substr(folder.size(), path.rfind('/') - folder.size())), ""});
      std::getline(lines, subject);
      for (std::string line; std::getline(lines, line);) {
        if (line.empty()) continue;
        if (!line.starts_with(' ')) {
          all.articles.push_back({topic, line});
        } else if (line.starts_with("  > ")) {
          all.articles.back().forms += line.substr(4) + "\n";
        } else {
          (line.starts_with("    ") ? all.articles.back().example : all.articles.back().text) +=
              line + "\n";
        }
      }
    }
    return all;
  }();
  return read;
}

}  // namespace appl::stdlib
