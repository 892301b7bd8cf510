// Keeping the conversation on disk, and taking up one that was kept.
#include <fmt/format.h>

#include <ctime>

#include "conversation/conversation.hpp"

namespace appl::cli {
namespace {

std::string description_of(const KeptConversation& kept) {
  std::array<char, 64> time{};
  std::tm parts{};
  std::strftime(time.data(), time.size(), "%d %b at %H:%M", localtime_r(&kept.time, &parts));
  std::error_code ignored;
  const bool here = kept.folder == std::filesystem::current_path(ignored);
  return fmt::format("the conversation of {}{}", time.data(), here ? "" : " in " + kept.folder);
}

}  // namespace

void Conversation::offer_to_resume() const {
  if (const std::vector<KeptConversation> kept = kept_conversations(); !kept.empty())
    hint(fmt::format("to resume {}, type RESUME", description_of(kept[0])));
}

void Conversation::keep_journal() {
  // While a command runs on, only how far it has got is new.
  constexpr double interval = 0.25;
  if (!journal_file_ || (!session_.is_free() && since_kept_.seconds() < interval &&
                         said_kept_ == session_.said().size() && stop_signal() == 0 && !quitting_))
    return;
  since_kept_ = {};
  said_kept_ = session_.said().size();
  try {
    journal_file_->keep(session_);
    told_of_disk_ = false;
  } catch (const Failure& failure) {
    if (!std::exchange(told_of_disk_, true))
      warning(fmt::format("this conversation is not being kept for RESUME: {}", failure.what()));
  }
}

void Conversation::resume_conversation(std::string_view /*rest*/) {
  if (!journal_file_) throw Failure("only a conversation at a terminal can be resumed");
  std::vector<KeptConversation> all = kept_conversations();
  std::erase_if(
      all, [this](const KeptConversation& each) { return journals_seen_.contains(each.file); });
  if (all.empty())
    throw Failure("no earlier conversation is kept; to resume a strand, name it, as in RESUME job");
  const KeptConversation& kept = all[0];
  halt("");
  put_off_.clear();
  keep_journal();
  Minutes minutes;
  auto file = std::make_unique<JournalFile>(kept.file, minutes);
  std::string statements;
  for (const Said& said : minutes.said) statements += std::string(trimmed(said.text)) + "\n";
  const std::size_t count = minutes.said.size();
  const bool recovered =
      count > 0 && session_.recover(std::move(minutes), [this] { return gives_up(); });
  journals_seen_.insert(kept.file);
  if (count == 0)
    throw Failure(description_of(kept) +
                  " has nothing left in it; RESUME again for the one before");
  if (!recovered) {
    answer(statements);
    throw Failure(description_of(kept) +
                  " does not go as it did, as may be after an upgrade; its statements are above");
  }
  journals_seen_.insert(journal_file_->path());
  journal_file_ = std::move(file);
  vocabulary_changed_ = true;
  hint(fmt::format("resumed {}: {} statement{}, {} frames{}", description_of(kept), count,
                   count == 1 ? "" : "s", session_.take().engine.frames_made(),
                   session_.is_free() ? "" : "; CONTINUE goes on with what was running"));
  std::error_code gone;
  std::filesystem::current_path(kept.folder, gone);
  if (gone)
    warning(fmt::format("its folder {} is gone, so files are named from this one", kept.folder));
}

}  // namespace appl::cli
