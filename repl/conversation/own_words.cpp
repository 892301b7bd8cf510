// The words that are about the conversation, and so are no part of the language.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <appl/files.hpp>

#include "conversation/conversation.hpp"
#include "conversation/queries.hpp"
#include "conversation/text_editor.hpp"

namespace appl::cli {
namespace {

/// `.5 + 1` is a number that lacks its 0.
bool is_labelled(std::string_view code) {
  const auto [label, rest] = first_word(code);
  return label.size() > 1 && label[0] == '.' &&
         label.find_first_not_of("0123456789", 1) == std::string_view::npos &&
         rest.find_first_of("+-*/^<>=,") != 0;
}

void take_no_argument(std::string_view word, std::string_view rest) {
  if (!rest.empty()) throw Failure(fmt::format("{} takes nothing after it", word));
}

}  // namespace

std::span<const Conversation::OwnWord> Conversation::own_words() {
  static constexpr std::array<OwnWord, 12> words{{{"EDIT", &Conversation::edit},
                                                  {"HELP", &Conversation::help, true},
                                                  {"LIST", &Conversation::list, true},
                                                  {"AGENDA", &Conversation::agenda, true},
                                                  {"NAMES", &Conversation::names, true},
                                                  {"WINDOW", &Conversation::window, true},
                                                  {"UNDO", &Conversation::undo},
                                                  {"TRANSCRIPT", &Conversation::transcript},
                                                  {"HALT", &Conversation::halt},
                                                  {"RESUME", &Conversation::resume_conversation},
                                                  {"QUIT", &Conversation::quit},
                                                  {"EXIT", &Conversation::quit}}};
  return words;
}

/// They work in any case, unless the user has taken the spelling for something else.
const Conversation::OwnWord* Conversation::own_word_in(std::string_view statement) const {
  if (is_labelled(code_of(statement))) return own_words().data();
  const auto [word, rest] = first_word(code_of(statement));
  const std::string spelling = upper_case(word);
  const auto found = std::ranges::find(own_words(), spelling, &OwnWord::word);
  if (found == own_words().end() || rest.starts_with('=') || rest.starts_with("->")) return nullptr;
  if (spelling == "HALT" || spelling == "RESUME") return rest.empty() ? &*found : nullptr;
  const Console& console = session_.console();
  const bool is_name = std::ranges::count(console.names(), word, &Console::Name::name) > 0;
  const bool starts_with_word =
      !rest.empty() && std::isalpha(static_cast<unsigned char>(rest[0])) != 0;
  return (is_name && !starts_with_word) || !console.sources(std::string(word)).empty() ? nullptr
                                                                                       : &*found;
}

void Conversation::carry_out(const OwnWord& word, std::string_view statement) {
  const std::string_view code = code_of(statement);
  try {
    (this->*word.carry_out)(is_labelled(code) ? code : first_word(code).second);
  } catch (const Failure& failure) {
    complain(fmt::format("appl: error: {}\n", failure.what()));
  }
}

void Conversation::help(std::string_view rest) {
  answer(help_on(session_.console(), std::string(rest)));
}

void Conversation::list(std::string_view rest) {
  const std::string word = rest.empty() ? last_word_ : std::string(rest);
  if (word.empty()) throw Failure("say which word: LIST MOVE");
  answer(listing_of(session_.console(), word));
  last_word_ = word;
}

void Conversation::agenda(std::string_view rest) {
  take_no_argument("AGENDA", rest);
  const std::string_view running = session_.is_free() ? "" : code_of(session_.said().back().text);
  if (!running.empty())
    answer(fmt::format("The console is running {}\n", running.substr(0, running.find('\n'))));
  if (running.empty() || !session_.console().agenda().empty())
    answer(agenda_table(session_.console()));
}

void Conversation::names(std::string_view rest) {
  take_no_argument("NAMES", rest);
  answer(names_table(session_.console()));
}

/// The user's own definitions of a word if there are any, and else the library's.
std::vector<std::string> Conversation::editable_sources(const std::string& word) const {
  if (word.empty()) throw Failure("say which word: EDIT BOUNCE");
  const std::vector<Console::Source> sources = sources_of(session_.console(), word);
  const bool has_own = std::ranges::any_of(sources, &Console::Source::own);
  std::vector<std::string> texts;
  for (const Console::Source& source : sources) {
    if (!source.native && source.own == has_own) texts.push_back(source.text + "\n");
  }
  if (texts.empty())
    throw Failure(fmt::format("{0} is built in, so it has no text; write your own DEFINE {0}",
                              upper_case(word)));
  return texts;
}

void Conversation::edit(std::string_view rest) {
  const auto [named, labelled] =
      is_labelled(rest) ? std::pair(std::string_view(), rest) : first_word(rest);
  const std::string word = named.empty() ? last_word_ : std::string(named);
  if (!labelled.empty()) {
    if (word.empty())
      throw Failure("a label belongs in a definition; a number starts with a digit, as in 0.5");
    return say_next(amended(editable_sources(word).back(), labelled));
  }
  const bool mending = named.empty() && !last_mistake_.empty();
  const std::string before =
      mending ? last_mistake_ : fmt::format("{}", fmt::join(editable_sources(word), "\n"));
  struct Loan {
    std::optional<LineEditor>& editor;
    ~Loan() {
      if (editor) editor->lend_terminal(false);
    }
  } const loan{editor_};
  std::fflush(stdout);
  if (editor_) editor_->lend_terminal(true);
  const std::string after =
      Console::decoded(edit_in_editor(before, [this] { player_.attend(0.03); }));
  if (interactive_) take_interrupt();  // It was meant for the editor.
  after == before ? hint("nothing was changed") : say_next(after);
}

void Conversation::say_next(const std::string& text) {
  std::deque<Statement> statements = split_statements({"<edit>", text});
  for (Statement& statement : statements) statement.starts_line = false;
  std::deque<Statement>& later = spoken_.back().statements;
  later.insert(later.begin(), statements.begin(), statements.end());
}

void Conversation::undo(std::string_view rest) {
  take_no_argument("UNDO", rest);
  halt("");
  put_off_.clear();
  const std::string undone = session_.undo([this] { return gives_up(); });
  vocabulary_changed_ = true;
  hint("undid " + undone.substr(0, undone.find('\n')));
}

void Conversation::transcript(std::string_view rest) {
  if (unquoted(rest).empty() || unquoted(rest) == rest)
    throw Failure("name the file in quotes: TRANSCRIPT 'film.appl'");
  const std::string path = beside("", unquoted(rest));
  if (path.ends_with(".json"))
    throw Failure("TRANSCRIPT writes a script, not data; end the name in .appl, or use SAVE");
  const Take& take = session_.take();
  const auto is_path = [&](const std::string& file) { return would_replace(path, file); };
  if (std::ranges::any_of(take.scripts_used, is_path) ||
      std::ranges::any_of(take.data_used, is_path))
    throw Failure(
        fmt::format("this conversation has read {}, so its transcript needs that file; give the "
                    "transcript another name",
                    path));
  // Names that climb out of its folder cannot be tried until that is there.
  std::error_code named_when_writing;
  std::filesystem::create_directories(std::filesystem::path(path).parent_path(),
                                      named_when_writing);
  const Transcript written =
      transcribe(session_.take(), session_.said(), path, [this] { return gives_up(); });
  for (const auto& [name, data] : written.data) {
    write_file(beside(path, name), data);
    hint(fmt::format("wrote {}, with what RESTORE read", beside(path, name)));
  }
  write_file(path, written.text);
  if (!written.mistake.empty()) {
    warning(fmt::format("{} does not run to its end:", path));
    say(written.mistake);
  } else if (!written.same_film) {
    warning(fmt::format(
        "{} does not make quite the same film; something in it may depend on a command that was "
        "interrupted in the middle of a frame, or on a file that has changed since it was read",
        path));
  }
  hint("wrote " + path);
  if (written.ends_unseen)
    notice(
        "what was done after the last frame is not in the film; to show it, say PAUSE for 1s, and "
        "TRANSCRIPT again");
}

void Conversation::window(std::string_view rest) {
  take_no_argument("WINDOW", rest);
  if (!interactive_) throw Failure("a conversation through a pipe has no window");
  player_.open_window();
}

/// The clock has stopped by the time that this is said. What it broke into must not go on.
void Conversation::halt(std::string_view /*rest*/) { put_off(spoken_.size() - 1); }

void Conversation::quit(std::string_view rest) {
  take_no_argument("QUIT", rest);
  quitting_ = true;
}

}  // namespace appl::cli
