#include <fmt/format.h>

#include <algorithm>
#include <appl/file_host.hpp>
#include <filesystem>

namespace appl {
namespace {

namespace fs = std::filesystem;

/// Links and `..` are followed first, so neither leads out of a folder.
bool is_inside(const std::string& file, const std::string& folder) {
  if (folder == "/") return true;
  std::error_code error;
  const fs::path real_folder = fs::weakly_canonical(fs::absolute(folder, error), error);
  if (error) return false;
  const fs::path real_file =
      fs::weakly_canonical(fs::absolute(file, error).lexically_normal(), error);
  // A path that passes through a link and then `..` means another file than its letters say.
  const bool plain = !error && real_file == fs::weakly_canonical(fs::absolute(file, error), error);
  const fs::path within = real_file.lexically_relative(real_folder);
  return plain && !error && !within.empty() && *within.begin() != "..";
}

std::string granted(const std::vector<std::string>& folders, std::string_view verb,
                    const std::string& script, const std::string& name) {
  std::string file = beside(script, name);
  if (file.find('\0') != std::string::npos) throw Failure("a file's name cannot hold a zero byte");
  if (std::ranges::none_of(folders,
                           [&](const std::string& folder) { return is_inside(file, folder); }))
    throw Failure(fmt::format("this host lets no script {} {}", verb, name));
  return file;
}

}  // namespace

void FileHost::print(std::string_view line) { fmt::print("{}\n", line); }

Script FileHost::read_script(const std::string& name, const std::string& using_script) {
  return read_script_file(granted(grants.read, "read", using_script, name));
}

std::string FileHost::read_data(const std::string& name, const std::string& script) {
  return read_file(granted(grants.read, "read", script, name));
}

void FileHost::write_data(const std::string& name, const std::string& script,
                          std::string_view content) {
  write_file(granted(grants.write, "write", script, name), content);
}

}  // namespace appl
