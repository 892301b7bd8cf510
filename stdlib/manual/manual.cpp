#include "stdlib/manual/manual.hpp"

#include <sstream>

#include "stdlib/sources.hpp"

namespace appl::stdlib {
namespace {

void read_articles(const std::string& topic, std::string_view text,
                   std::vector<Manual::Article>& articles) {
  std::istringstream lines{std::string(text)};
  for (std::string line; std::getline(lines, line);) {
    if (line.empty()) continue;
    if (!line.starts_with(' ')) {
      articles.push_back({topic, line});
    } else if (line.starts_with("  > ")) {
      articles.back().forms += line.substr(4) + "\n";
    } else {
      (line.starts_with("    ") ? articles.back().example : articles.back().text) += line + "\n";
    }
  }
}

}  // namespace

const Manual& manual(const vm::Machine& machine) {
  static const Manual read = [&] {
    constexpr std::string_view folder = "prelude/";
    Manual all;
    for (const auto& [path, text] : built_in_sources()) {
      if (!path.ends_with("/help.txt")) continue;
      const std::string topic(path.substr(folder.size(), path.rfind('/') - folder.size()));
      all.topics.push_back({topic, std::string(text.substr(0, text.find('\n')))});
      read_articles(topic, text.substr(text.find('\n')), all.articles);
    }
    for (const auto& [topic, row] : machine.scene.help)
      read_articles(std::string(topic),
                    std::string(row->heading.empty() ? row->word : row->heading).append(row->help),
                    all.articles);
    return all;
  }();
  return read;
}

}  // namespace appl::stdlib
