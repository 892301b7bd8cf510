#include "runtime/host/files/staging.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <appl/files.hpp>
#include <cstdio>

#include "runtime/host/files/links.hpp"

namespace appl::output {
namespace {

namespace fs = std::filesystem;

std::string last_error() { return std::generic_category().message(errno); }

/// After what has been printed, since it may be going to the same place.
void write_to_descriptor(int descriptor, const std::string& name, std::string_view content) {
  std::fflush(stdout);
  while (!content.empty()) {
    const ssize_t count = write(descriptor, content.data(), content.size());
    if (count < 0 && errno != EINTR)
      throw Failure(fmt::format("cannot write {}: {}", name, last_error()));
    content.remove_prefix(std::max<ssize_t>(count, 0));
  }
}

}  // namespace

/// Writing through a link must change the file, not replace the link.
fs::path Staging::resolved(const fs::path& path) const {
  const std::optional<fs::path> real = destination_of(path);
  if (!real) fail(std::generic_category().message(ELOOP));
  return *real;
}

Staging::Staging(const fs::path& output) : output_(output.string()) {
  const fs::path parent = resolved(output).parent_path();
  std::error_code error;
  for (fs::path folder = parent; !fs::exists(folder, error) && !error;
       folder = folder.parent_path())
    made_folders_.push_back(folder);
  fs::create_directories(parent, error);
  std::string pattern = (parent / ".appl-XXXXXX").string();
  if (error || !mkdtemp(pattern.data())) {
    const std::string cause = error ? error.message() : last_error();
    discard();
    fail(cause);
  }
  folder_ = pattern;
}

Staging::~Staging() { discard(); }

void Staging::discard() noexcept {
  std::error_code ignored;
  if (!folder_.empty()) fs::remove_all(folder_, ignored);
  for (const fs::path& folder : made_folders_) fs::remove(folder, ignored);  // Only if it is empty.
}

void Staging::fail(const std::string& cause) const {
  throw Failure(fmt::format("cannot write {}: {}", output_, cause));
}

fs::path Staging::stage(const fs::path& destination) {
  std::error_code ignored;
  const fs::file_status status = fs::status(destination, ignored);
  if (fs::exists(status) && !fs::is_regular_file(status))
    fail(fmt::format("{} is a folder or a device, not a file", destination.string()));
  if (fs::exists(status) && descriptor_named(destination))
    fail("it is open as a stream of this program's");
  if (fs::exists(status) && access(destination.c_str(), W_OK) != 0) fail(last_error());
  destinations_.push_back(fs::is_symlink(destination, ignored) ? resolved(destination)
                                                               : destination);
  return folder_ / std::to_string(destinations_.size());
}

void Staging::append(const fs::path& staged, std::span<const std::uint8_t> bytes) const {
  std::FILE* file = std::fopen(staged.c_str(), "abe");
  if (!file) fail(last_error());
  const bool written =
      bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
  const std::string cause = last_error();
  if (std::fclose(file) != 0 || !written) fail(written ? last_error() : cause);
}

void Staging::append(const fs::path& staged, std::string_view text) const {
  append(staged, {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()});
}

void Staging::publish_newest() {
  std::error_code error;
  fs::rename(folder_ / std::to_string(destinations_.size()), destinations_.back(), error);
  if (error) fail(error.message());
  destinations_.pop_back();
}

void Staging::publish() {
  if (destinations_.size() == 1) {
    // A full disk may show only now, and must show before the old file is gone.
    const int file = open((folder_ / "1").c_str(), O_RDONLY | O_CLOEXEC);
    const bool flushed = file >= 0 && (fsync(file) == 0 || errno == EINVAL);
    const std::string cause = last_error();
    close(file);
    if (!flushed) fail(cause);
  }
  for (std::size_t at = 0; at < destinations_.size(); ++at) {
    std::error_code error;
    const fs::path staged = folder_ / std::to_string(at + 1);
    // A private file stays private, and a script that could be run still can.
    if (const fs::file_status old = fs::status(destinations_[at], error); !error)
      fs::permissions(staged, old.permissions(), error);
    fs::rename(staged, destinations_[at], error);
    if (error) fail(error.message());
  }
}

}  // namespace appl::output

void appl::write_file(const std::string& path, std::string_view content) {
  if (const std::optional<int> descriptor = output::descriptor_named(path))
    return output::write_to_descriptor(*descriptor, path, content);
  if (path == "/dev/null") return;
  output::Staging staging(path);
  staging.append(staging.stage(path), content);
  staging.publish();
}
