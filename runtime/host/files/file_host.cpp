#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <appl/file_host.hpp>
#include <filesystem>

#include "runtime/host/files/links.hpp"

namespace appl {
namespace {

namespace fs = std::filesystem;

/// Links and `..` are followed first, so neither leads out of a folder.
bool is_inside(const std::string& file, const std::string& folder, bool hidden) {
  if (folder == "/" && hidden) return true;
  std::error_code error;
  const fs::path real_folder = fs::weakly_canonical(fs::absolute(folder, error), error);
  if (error) return false;
  const std::optional<fs::path> real_file =
      output::destination_of(fs::absolute(file, error).lexically_normal());
  // A path that passes through a link and then `..` means another file than its letters say.
  const bool plain = real_file && *real_file / "" == output::destination_of(file).value_or("") / "";
  const fs::path within = real_file.value_or("").lexically_relative(real_folder);
  const auto is_hidden = [](const fs::path& name) {
    return name != "." && name.native().starts_with('.');
  };
  return plain && !error && !within.empty() && *within.begin() != ".." &&
         (hidden || std::ranges::none_of(within, is_hidden));
}

std::string granted(const Grants& grants, const std::vector<std::string>& folders,
                    std::string_view verb, const std::string& script, const std::string& name) {
  std::string file = beside(script, name);
  if (file.find('\0') != std::string::npos) throw Failure("a file's name cannot hold a zero byte");
  const auto is_open = [&](bool hidden) {
    return std::ranges::any_of(folders,
                               [&](const auto& each) { return is_inside(file, each, hidden); });
  };
  if (is_open(grants.hidden)) return file;
  throw Failure(fmt::format("{} lets no script {} {}: {}", grants.giver, verb, name,
                            folders.empty() ? "this script has been given no folder"
                            : is_open(true) ? "it is hidden"
                                            : "it is, or leads, outside the script's folder"));
}

}  // namespace

void FileHost::print(std::string_view line) { fmt::print("{}\n", line); }

std::string FileHost::readable(const std::string& name, const std::string& script) const {
  return granted(grants, grants.read, "read", script, name);
}

std::string FileHost::writable(const std::string& name, const std::string& script) const {
  return granted(grants, grants.write, "write", script, name);
}

std::string FileHost::version_of(const std::string& path) {
  std::error_code missing;
  return fmt::format("{} {} {}", path, fs::file_size(path, missing),
                     fs::last_write_time(path, missing).time_since_epoch().count());
}

Script FileHost::read_script(const std::string& name, const std::string& using_script) {
  return read_script_file(readable(name, using_script));
}

std::string FileHost::read_data(const std::string& name, const std::string& script) {
  return read_file(readable(name, script));
}

void FileHost::write_data(const std::string& name, const std::string& script,
                          std::string_view content) {
  write_file(writable(name, script), content);
}

void FileHost::remove_data(const std::string& name, const std::string& script) {
  const std::string file = granted(grants, grants.write, "remove", script, name);
  if (unlink(file.c_str()) != 0 && errno != ENOENT)
    throw Failure(
        fmt::format("cannot remove {}: {}", file, std::generic_category().message(errno)));
}

std::vector<std::string> FileHost::list_folder(const std::string& name, const std::string& script) {
  const std::string folder =
      granted(grants, grants.read, "list", script, name.empty() ? "." : name);
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (!grants.hidden && entry->path().filename().native().starts_with('.')) continue;
    std::error_code broken_link;
    names.push_back(entry->path().filename().string() +
                    (entry->is_directory(broken_link) ? "/" : ""));
  }
  if (error && error != std::errc::no_such_file_or_directory)
    throw Failure(fmt::format("cannot list {}: {}", folder, error.message()));
  std::ranges::sort(names);
  return names;
}

}  // namespace appl
