#include "runtime/host/files/links.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <vector>

namespace appl::output {
namespace {

/// The path, and each that its links lead to in turn, in real folders. Empty for a circle.
std::vector<std::filesystem::path> chain_of_links(std::filesystem::path path) {
  namespace fs = std::filesystem;
  constexpr std::size_t most_links = 40;  // As in Linux.
  std::vector<fs::path> chain;
  std::error_code error;
  for (path = fs::absolute(path, error); chain.size() <= most_links;) {
    const fs::path folder = fs::weakly_canonical(path.parent_path(), error);
    chain.push_back(error ? path : folder / path.filename());
    const fs::path target = fs::read_symlink(chain.back(), error);
    if (error) return chain;
    path = chain.back().parent_path() / target;
  }
  return {};
}

}  // namespace

std::optional<std::filesystem::path> destination_of(const std::filesystem::path& path) {
  const std::vector<std::filesystem::path> chain = chain_of_links(path);
  return chain.empty() ? std::nullopt : std::optional(chain.back().lexically_normal());
}

std::optional<int> descriptor_named(const std::filesystem::path& path) {
  struct stat file {};
  if (stat(path.c_str(), &file) != 0) return std::nullopt;
  for (const std::filesystem::path& link : chain_of_links(path)) {
    std::error_code ignored;
    if (std::filesystem::equivalent(link.parent_path(), "/dev/fd", ignored))
      return std::atoi(link.filename().c_str());
  }
  for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
    struct stat stream {};
    if (fstat(descriptor, &stream) == 0 && stream.st_dev == file.st_dev &&
        stream.st_ino == file.st_ino)
      return descriptor;
  }
  return std::nullopt;
}

}  // namespace appl::output
