// An entry's name is the two parts of its key, and then a digest of its content.
#include "runtime/export/segment_cache.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <appl/digest.hpp>
#include <appl/files.hpp>

namespace appl::output {
namespace {

namespace fs = std::filesystem;

std::string stem_of(SegmentCache::Key key) {
  return fmt::format("{:016x}-{:016x}-", key.opening, key.whole);
}

std::string name_of(SegmentCache::Key key, const std::string& content) {
  return fmt::format("{}{:016x}", stem_of(key), detail::digest_of(content));
}

bool is_made_private(const fs::path& folder) {
  std::error_code ignored;
  fs::create_directories(folder.parent_path(), ignored);
  mkdir(folder.c_str(), S_IRWXU);
  struct stat facts {};
  return stat(folder.c_str(), &facts) == 0 && S_ISDIR(facts.st_mode) && facts.st_uid == geteuid() &&
         ((facts.st_mode & (S_IRWXG | S_IRWXO)) == 0 || chmod(folder.c_str(), S_IRWXU) == 0);
}

std::vector<fs::path> entries_in(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error))
    entries.push_back(entry->path());
  return entries;
}

}  // namespace

SegmentCache::SegmentCache(const std::string& folder, std::uintmax_t most_bytes)
    : most_bytes_(most_bytes) {
  if (folder.empty() || !is_made_private(folder)) return;
  folder_ = folder;
  for (const fs::path& entry : entries_in(folder_)) names_.insert(entry.filename());
}

bool SegmentCache::may_have(std::uint64_t opening) const {
  const std::string start = fmt::format("{:016x}-", opening);
  const auto found = names_.lower_bound(start);
  return found != names_.end() && found->starts_with(start);
}

std::optional<std::string> SegmentCache::fetch(Key key) const {
  const auto found = names_.lower_bound(stem_of(key));
  if (found == names_.end() || !found->starts_with(stem_of(key))) return std::nullopt;
  const fs::path entry = folder_ / *found;
  std::error_code ignored;
  try {
    if (std::string content = read_file(entry); name_of(key, content) == *found) {
      fs::last_write_time(entry, fs::file_time_type::clock::now(), ignored);
      return content;
    }
  } catch (const Failure&) {
    // Another render may have removed it.
  }
  fs::remove(entry, ignored);
  return std::nullopt;
}

void SegmentCache::keep(Key key, const fs::path& file) const {
  if (folder_.empty()) return;
  // The film's own files come first.
  std::error_code error;
  constexpr std::uintmax_t spared = std::uintmax_t{1} << 30;
  if (fs::space(folder_, error).available < spared || error) return;
  try {
    const std::string content = read_file(file);
    write_file(folder_ / name_of(key, content), content);
  } catch (const Failure&) {
    return;
  }
  trim();
}

void SegmentCache::trim() const {
  std::vector<std::tuple<fs::file_time_type, std::uintmax_t, fs::path>> entries;
  std::error_code gone;
  const auto yesterday = fs::file_time_type::clock::now() - std::chrono::days(1);
  for (const fs::path& entry : entries_in(folder_)) {
    const fs::file_time_type used = fs::last_write_time(entry, gone);
    // A render that was killed while it wrote has left a hidden folder.
    if (!gone && entry.filename().native().starts_with(".appl-") && used < yesterday)
      fs::remove_all(entry, gone);
    const std::uintmax_t bytes = fs::file_size(entry, gone);
    if (!gone) entries.emplace_back(used, bytes, entry);
  }
  std::ranges::sort(entries, std::greater());
  std::uintmax_t total = 0;
  for (const auto& [used, bytes, entry] : entries) {
    if ((total += bytes) > most_bytes_) fs::remove(entry, gone);
  }
}

}  // namespace appl::output
