#pragma once

#include <filesystem>

#include "conversation/session.hpp"

namespace appl::cli {

/// A conversation that has ended, one way or another, and is on disk.
struct KeptConversation {
  std::filesystem::path file;
  std::string folder;  ///< That it was held in.
  std::time_t time = 0;
};

/// Those of the current folder first, and then the newest first. None that is still going on.
std::vector<KeptConversation> kept_conversations();

/// Keeps a conversation on disk as it goes. Each entry holds what is new since the one before, so
/// one that a crash has torn loses only itself. The file is locked while it is open. Methods throw
/// Failure.
class JournalFile {
public:
  /// The file is made when there is something to keep.
  JournalFile() = default;
  /// Reads a kept one into `minutes`, and goes on writing it.
  JournalFile(const std::filesystem::path& file, Minutes& minutes);
  ~JournalFile();
  JournalFile(const JournalFile&) = delete;
  JournalFile& operator=(const JournalFile&) = delete;

  void keep(const Session& session);
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
  void create(const Options& options);
  void append(std::string_view bytes);
  void note_kept(const Journal& journal, std::size_t said, std::size_t turns);

  std::filesystem::path path_;
  int descriptor_ = -1;
  std::size_t size_ = 0;  ///< Of its whole entries.
  Journal::Mark end_;     ///< Of what has been kept.
  std::size_t said_ = 0;
  std::size_t turns_ = 0;
};

}  // namespace appl::cli
