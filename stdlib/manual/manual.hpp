#pragma once

#include <string>
#include <vector>

#include "runtime/vm/machine.hpp"

namespace appl::stdlib {

/// Each help.txt of the prelude is a topic. Its first line says what it covers. Then each entry is
/// a line of words, followed by indented lines: "> " and a form, for what has no header; text,
/// whose first sentence sums it up; and an example, indented further.
struct Manual {
  struct Topic {
    std::string name;
    std::string subject;
  };
  struct Article {
    std::string topic{};
    std::string words{};
    std::string forms{};
    std::string text{};
    std::string example{};
  };

  std::vector<Topic> topics;
  std::vector<Article> articles;
};

/// With the help that is in the rows of attributes, which is the same for every machine.
const Manual& manual(const vm::Machine& machine);

}  // namespace appl::stdlib
