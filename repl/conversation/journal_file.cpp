#include "conversation/journal_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <appl/digest.hpp>
#include <fstream>
#include <span>

#include "conversation/history.hpp"
#include "conversation/packing.hpp"

namespace appl::cli {
namespace {

/// Then comes the folder's name, a zero byte, and the entries, of which the first is the options.
constexpr std::string_view journal_heading = "appl-conversation 1\n";
constexpr std::size_t most_kept = 20;

std::filesystem::path journals_folder() { return state_folder() / "conversations"; }

[[noreturn]] void fail_with_errno(const std::filesystem::path& file) {
  throw Failure(fmt::format("{}: {}", file.string(), std::generic_category().message(errno)));
}

std::string as_entry(const Packer& content) {
  Packer entry;
  entry(content.bytes, detail::digest_of(content.bytes));
  return std::move(entry.bytes);
}

/// How many of the old items stand, which after an UNDO is not all, and then the new ones.
template <typename T>
void pack_changes(Packer& packer, const std::vector<T>& items, std::size_t unchanged) {
  unchanged = std::min(unchanged, items.size());
  packer(unchanged, std::span(items).subspan(unchanged));
}

template <typename T>
void unpack_changes(Unpacker& unpacker, std::vector<T>& items) {
  items.resize(std::min(unpacker.next<std::size_t>(), items.size()));
  unpacker(items);
}

bool is_in_use(const std::filesystem::path& file) {
  const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC);
  const bool locked = descriptor < 0 || flock(descriptor, LOCK_SH | LOCK_NB) != 0;
  close(descriptor);
  return locked;
}

/// The newest first.
std::vector<KeptConversation> ended_conversations() {
  std::vector<std::pair<std::filesystem::file_time_type, KeptConversation>> found;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(journals_folder(), error), end;
       !error && entry != end; entry.increment(error)) {
    struct stat status {};
    std::string start;
    if (stat(entry->path().c_str(), &status) != 0 || !S_ISREG(status.st_mode) ||
        is_in_use(entry->path()))
      continue;
    std::getline(std::ifstream(entry->path()), start, '\0');
    std::error_code gone;
    if (start.starts_with(journal_heading))
      found.push_back({entry->last_write_time(gone),
                       {entry->path(), start.substr(journal_heading.size()), status.st_mtime}});
  }
  std::ranges::sort(found, [](const auto& a, const auto& b) { return a.first > b.first; });
  std::vector<KeptConversation> all(found.size());
  std::ranges::transform(found, all.begin(), [](const auto& each) { return each.second; });
  return all;
}

}  // namespace

std::vector<KeptConversation> kept_conversations() {
  std::vector<KeptConversation> all = ended_conversations();
  std::error_code ignored;
  const std::string here = std::filesystem::current_path(ignored);
  std::stable_partition(all.begin(), all.end(),
                        [&](const KeptConversation& each) { return each.folder == here; });
  return all;
}

JournalFile::JournalFile(const std::filesystem::path& file, Minutes& minutes) : JournalFile() {
  path_ = file;
  descriptor_ = open(file.c_str(), O_WRONLY | O_CLOEXEC);
  if (descriptor_ < 0 || flock(descriptor_, LOCK_EX | LOCK_NB) != 0) fail_with_errno(file);
  std::ifstream stream(file, std::ios::binary);
  const std::string content{std::istreambuf_iterator<char>(stream), {}};
  Journal& journal = minutes.journal;
  try {
    Unpacker entries(std::string_view(content).substr(content.find('\0') + 1));
    while (entries.bytes_left() > 0) {
      const auto bytes = entries.next<std::string>();
      if (entries.next<std::uint64_t>() != detail::digest_of(bytes)) break;
      Unpacker entry(bytes);
      if (size_ == 0) {
        entry(journal.options);
      } else {
        unpack_changes(entry, journal.acts);
        unpack_changes(entry, journal.reads);
        unpack_changes(entry, minutes.said);
        unpack_changes(entry, minutes.turns);
        entry(journal.interrupts = {}, journal.broken_words = {}, journal.end, minutes.frames);
      }
      size_ = content.size() - entries.bytes_left();
    }
  } catch (const std::out_of_range&) {
    // The last entry is torn.
  }
  note_kept(journal, minutes.said.size(), minutes.turns.size());
}

JournalFile::~JournalFile() { close(descriptor_); }

void JournalFile::create(const Options& options) {
  if (state_folder().empty()) throw Failure("there is no home folder");
  const std::vector<KeptConversation> earlier = ended_conversations();
  std::error_code ignored;
  for (std::size_t at = most_kept - 1; at < earlier.size(); ++at)
    std::filesystem::remove(earlier[at].file, ignored);
  std::filesystem::create_directories(journals_folder(), ignored);
  // It holds what the conversation read, so only its owner may read it.
  std::string name = journals_folder() / "XXXXXX";
  descriptor_ = mkostemp(name.data(), O_CLOEXEC);
  if (descriptor_ < 0) fail_with_errno(journals_folder());
  path_ = name;
  flock(descriptor_, LOCK_EX);
  Packer first;
  first(options);
  append(std::string(journal_heading) + std::filesystem::current_path(ignored).string() + '\0' +
         as_entry(first));
}

void JournalFile::append(std::string_view bytes) {
  // It goes over any torn entry. What is left of that fails its checksum.
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t count = pwrite(descriptor_, bytes.data() + done, bytes.size() - done,
                                 static_cast<off_t>(size_ + done));
    if (count < 0 && errno != EINTR) fail_with_errno(path_);
    done += std::max<ssize_t>(count, 0);
  }
  size_ += bytes.size();
}

void JournalFile::keep(const Session& session) {
  const Journal& journal = *session.take().journal;
  if (session.turns().empty() && size_ == 0) return;
  if (size_ > 0 && journal.end.steps == end_.steps && journal.end.acts == end_.acts) return;
  if (size_ == 0) create(journal.options);
  Packer entry;
  pack_changes(entry, journal.acts, end_.acts);
  pack_changes(entry, journal.reads, end_.reads);
  // More may have come of the last statement.
  pack_changes(entry, session.said(), std::max<std::size_t>(said_, 1) - 1);
  pack_changes(entry, session.turns(), turns_);
  entry(journal.interrupts, journal.broken_words, journal.end, session.take().engine.frames_made());
  append(as_entry(entry));
  note_kept(journal, session.said().size(), session.turns().size());
}

void JournalFile::note_kept(const Journal& journal, std::size_t said, std::size_t turns) {
  end_ = journal.end;
  said_ = said;
  turns_ = turns;
}

}  // namespace appl::cli
