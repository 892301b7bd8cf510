#pragma once

#include "request.hpp"

namespace appl::cli {

/// Answers --help and --version itself, leaving Nothing to do. Throws UsageError.
Request parse_command_line(std::vector<std::string> arguments);

struct CommandUsage {
  struct Flag {
    std::string name;  ///< With its dashes. Empty for an argument that has no flag.
    std::string summary;
    bool takes_value = false;
    std::string choices;  ///< With spaces between, if there are only a few.
  };

  std::string name;
  std::string summary;
  std::vector<Flag> flags;
};

/// `run` comes first.
std::vector<CommandUsage> command_usages();

}  // namespace appl::cli
