#pragma once

#include <appl/result.hpp>

#include "runtime/host/files/child_process.hpp"

namespace appl::output {

/// The arguments of ffmpeg or ffprobe.
class Command {
public:
  /// `purpose` is for the Failure if the program is missing.
  Command(const std::string& program, const std::string& purpose) {
    const std::optional<std::string> found = find_program(program);
    if (!found) throw Failure(purpose + " needs " + program + ", which is not on the PATH");
    arguments = {*found, "-v", "error"};
    if (program == "ffmpeg") add({"-nostdin", "-xerror", "-y"});
  }

  Command& add(std::initializer_list<std::string> more) {
    arguments.insert(arguments.end(), more);
    return *this;
  }
  /// So that no colon or dash in its name means anything.
  static std::string file(const std::string& path) { return "file:" + path; }

  std::vector<std::string> arguments;
};

}  // namespace appl::output
