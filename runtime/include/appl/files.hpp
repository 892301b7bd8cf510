#pragma once

#include <appl/host.hpp>
#include <string>
#include <string_view>

/// Whole files. These throw Failure, naming the file and the cause.
namespace appl {

std::string read_file(const std::string& path);
std::string read_standard_input();
Script read_script_file(const std::string& path);

/// Writes a file whole, or leaves what was there.
void write_file(const std::string& path, std::string_view content);

/// The file that a script means by `name`. One that starts with ~/ is in the home folder.
std::string beside(const std::string& script, const std::string& name);

/// Where this user's APPL keeps things of one kind that it can make again.
std::string cache_folder(std::string_view kind);

/// A new temporary folder. It is removed, with all in it, when this is destroyed.
class ScratchFolder {
public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  std::string path;
};

}  // namespace appl
