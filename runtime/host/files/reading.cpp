#include <fmt/format.h>

#include <appl/files.hpp>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

namespace appl {
namespace {

[[noreturn]] void refuse(const std::string& name, const std::string& cause) {
  throw Failure(fmt::format("cannot read {}: {}", name, cause));
}

std::string read_all(std::FILE* file, const std::string& name) {
  // Far beyond any script or record, and a stop for endless files such as devices.
  constexpr std::size_t most_bytes = std::size_t{256} << 20;
  std::string content;
  std::array<char, 65536> buffer{};
  while (const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), file)) {
    content.append(buffer.data(), count);
    if (content.size() > most_bytes)
      refuse(name, fmt::format("it is over {} MiB", most_bytes >> 20));
  }
  if (std::ferror(file) != 0) refuse(name, std::generic_category().message(errno));
  return content;
}

}  // namespace

std::string read_file(const std::string& path) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rbe"),
                                                             std::fclose);
  if (!file) refuse(path, std::generic_category().message(errno));
  return read_all(file.get(), path);
}

std::string read_standard_input() { return read_all(stdin, "standard input"); }

Script read_script_file(const std::string& path) {
  std::error_code no_identity;
  return {path, read_file(path), std::filesystem::canonical(path, no_identity).string()};
}

std::string beside(const std::string& script, const std::string& name) {
  if (const char* home = name.starts_with("~/") ? std::getenv("HOME") : nullptr)
    return home + name.substr(1);
  return (std::filesystem::path(script).parent_path() / name).string();
}

}  // namespace appl
