#pragma once

#include <string>
#include <vector>

namespace appl::test {

/// A block of a file in kinds/. It starts `// kind: NAME`, with `; lives` if it changes by itself
/// and `; unseen` if it draws nothing. It leaves in P.it all that is drawn.
struct Kind {
  std::string name;
  std::string file;
  std::string head;  ///< What its file has before its first block.
  std::string block;
  bool lives = false;
  bool unseen = false;
};

const std::vector<Kind>& kinds();

}  // namespace appl::test
