#include "conversation/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <appl/files.hpp>
#include <filesystem>

#include "conversation/statements.hpp"
#include "window/devices.hpp"

namespace appl::cli {
namespace {

using Ending = Said::Ending;

std::string replay_of(std::vector<InputEvent> events, std::int64_t tick) {
  if (events.empty()) return "";
  std::ranges::stable_sort(events, {}, &InputEvent::tick);
  std::string record(input_record_header);
  for (InputEvent& event : events) {
    event.tick = std::max<std::int64_t>(event.tick - tick + 1, 1);
    record += "\n  " + to_record_line(event);
  }
  return "REPLAY " + as_literal(record) + "\n";
}

/// Drops each move of a lifted stylus that another follows.
void drop_hovering(std::vector<InputEvent>& events) {
  const auto hovers = [](const InputEvent& event) {
    return event.device == InputEvent::Device::Stylus && event.value == 0;
  };
  events.erase(std::unique(events.begin(), events.end(),
                           [&](const auto& a, const auto& b) { return hovers(a) && hovers(b); }),
               events.end());
}

/// Whether each `...` was asked once, and has an answer that can be written.
bool can_write_in(const std::vector<Console::Answer>& answers) {
  return std::ranges::all_of(answers, [&](const Console::Answer& answer) {
    return !answer.text.empty() &&
           std::ranges::count(answers, answer.begin, &Console::Answer::begin) == 1;
  });
}

std::string with_answers(std::string text, std::vector<Console::Answer> answers) {
  std::ranges::sort(answers, std::greater(), &Console::Answer::begin);
  for (const auto& [begin, end, answer] : answers) text.replace(begin, end - begin, answer);
  return text;
}

/// A name typed at the prompt starts from the current folder, and one in a script from the
/// script's.
std::string as_seen_from(const std::string& script, const std::string& name) {
  namespace fs = std::filesystem;
  if (name.starts_with('/') || name.starts_with("~/")) return name;
  std::error_code ignored;
  return fs::proximate(fs::absolute(name), fs::absolute(script).parent_path(), ignored);
}

std::string rebased(std::string_view code, const std::string& script) {
  const std::size_t begin = code.find('\'');
  const std::size_t end = code.substr(0, code.find(" //")).rfind('\'') + 1;
  const std::string_view word = first_word(code).first;
  if ((word != "USE" && word != "FILESFROM") || begin >= end ||
      trimmed(code.substr(0, begin)) != word)
    return std::string(code);
  return fmt::format("{}{}{}", code.substr(0, begin),
                     as_literal(as_seen_from(script, unquoted(code.substr(begin, end - begin)))),
                     code.substr(end));
}

}  // namespace

Wording::Wording(const Take& take, const std::vector<Said>& said, std::string path)
    : take_(take), said_(said), path_(std::move(path)) {}

/// What the command line's flags said.
std::string Wording::heading() const {
  const Options& options = take_.journal->options;
  std::string text;
  for (const auto& [name, value] : options.parameters)
    text += fmt::format("// Needs --set {}={}\n", name, value.substr(0, value.find('\n')));
  if (options.size)
    text += fmt::format("CANVAS {},{}\n", options.size->width, options.size->height);
  if (options.rate) text += fmt::format("FRAMERATE {}\n", *options.rate);
  if (options.seed) text += fmt::format("SEED {}\n", static_cast<std::int64_t>(*options.seed));
  return text + replay_of(options.input, 1);
}

bool Wording::leaves_out(const Said& said, bool tidy) const {
  const Options& options = take_.journal->options;
  const std::string_view word = first_word(code_of(said.text)).first;
  if ((word == "CANVAS" && options.size) || (word == "FRAMERATE" && options.rate) ||
      (word == "SEED" && options.seed))
    return true;
  if (said.frames > 0) return false;
  // Rendering a transcript must not write over what has been saved since.
  if (said.ending == Ending::Interrupted || word == "SAVE" ||
      (word == "RESTORE" && said.ending == Ending::Failed))
    return true;
  const auto is_replaced = [&](int definition) { return take_.console.is_replaced(definition); };
  const bool outdated =
      !said.entry.definitions.empty() && std::ranges::all_of(said.entry.definitions, is_replaced);
  return tidy && (said.ending == Ending::Failed || said.entry.is_expression || outdated);
}

/// Empty unless it is a RESTORE.
std::string Wording::copy_name(const Said& said) const {
  const auto restores = [&](const Said& each) {
    return each.ending == Ending::Finished && first_word(code_of(each.text)).first == "RESTORE" &&
           each.first_read < take_.journal->reads.size();
  };
  if (!restores(said)) return "";
  const auto number = std::ranges::count_if(
      said_, [&](const Said& each) { return each.first_act <= said.first_act && restores(each); });
  return fmt::format("{}.restored-{}.json", std::filesystem::path(path_).stem().string(), number);
}

std::map<std::string, std::string> Wording::data() const {
  std::map<std::string, std::string> files;
  for (const Said& said : said_) {
    if (const std::string name = copy_name(said); !name.empty())
      files[name] = take_.journal->reads[said.first_read].content.text;
  }
  return files;
}

std::vector<InputEvent> Wording::gestures_of(std::size_t index) const {
  const std::vector<Journal::Act>& acts = take_.journal->acts;
  std::vector<InputEvent> events;
  for (std::size_t at = said_[index].first_act;
       at < (index + 1 < said_.size() ? said_[index + 1].first_act : acts.size()); ++at) {
    if (const auto* fed = std::get_if<Journal::Feed>(&acts[at].what)) events.push_back(fed->event);
  }
  return events;
}

std::vector<Wording::Piece> Wording::pieces(const std::vector<bool>& tidy) const {
  std::vector<Piece> all;
  std::vector<InputEvent> unread;  // A toggle that was flipped may be asked about much later.
  for (std::size_t at = 0; at < said_.size(); ++at) {
    const Said& said = said_[at];
    const bool left_out = leaves_out(said, tidy[at]);
    std::vector<InputEvent> gestures = gestures_of(at);
    if (tidy[at] && said.frames == 0) drop_hovering(gestures);
    const bool pointed = !said.answers.empty() && !(tidy[at] && can_write_in(said.answers));
    if (left_out || (tidy[said_.size()] && !said.asked_devices && !pointed)) {
      std::ranges::move(std::exchange(gestures, {}), std::back_inserter(unread));
      keep_last_states(unread);
    } else {
      for (InputEvent& event : unread) event.tick = said.tick;
      std::erase_if(unread, [](const InputEvent& event) {
        return event.device == InputEvent::Device::Stylus && event.value != 0;
      });
      gestures.insert(gestures.begin(), unread.begin(), unread.end());
      unread.clear();
    }
    if (left_out) continue;
    if (!said.resumes || !tidy[at] || all.empty() || all.back().said.ending != Ending::Halted) {
      all.push_back({said, std::move(gestures), tidy[at]});
      continue;
    }
    // Nothing is left of what the halt was for.
    all.back().said.frames += said.frames;
    all.back().said.ending = said.ending;
    std::ranges::move(gestures, std::back_inserter(all.back().gestures));
  }
  return all;
}

std::string Wording::statement(const Piece& piece) const {
  const Said& said = piece.said;
  const bool written_in = piece.tidy && !said.asked_devices && can_write_in(said.answers);
  const std::string text = written_in ? with_answers(said.text, said.answers) : said.text;
  const std::string_view comments =
      trimmed(std::string_view(text).substr(0, text.size() - code_of(text).size()));
  std::string code =
      (said.entry.is_expression ? "PRINT " : "") + rebased(trimmed(code_of(text)), path_);
  if (const std::string name = copy_name(said); !name.empty()) code = "RESTORE " + as_literal(name);
  std::string lead = replay_of(piece.gestures, said.tick);
  const auto [word, arguments] = first_word(code);
  if (said.ending == Ending::Failed && !piece.tidy) {
    lead += "HALTONERROR\n";
  } else if (said.ending != Ending::Finished && piece.tidy &&
             (word == "GO" || word == "CONTINUE")) {
    code = fmt::format("{} for {}", word, said.frames);
  } else if (said.ending != Ending::Finished) {
    lead += fmt::format("HALT after {}\n", said.frames);
  }
  return fmt::format("{}{}{}{}\n", lead, comments, comments.empty() ? "" : "\n", code);
}

std::string Wording::script(const std::vector<bool>& tidy) const {
  std::string text = heading();
  if (const std::string folder = as_seen_from(path_, "."); folder != "." && !tidy[folder_choice()])
    text += fmt::format("FILESFROM {}\n", as_literal(folder));
  if (const std::vector<std::string> names = take_.console.empty_names();
      !tidy.back() && !names.empty())
    text += fmt::format("GLOBAL {}\n", fmt::join(names, ", "));
  bool apart = false;
  for (const Piece& piece : pieces(tidy)) {
    const std::string lines = statement(piece);
    const bool long_one = std::ranges::count(lines, '\n') > 2;
    text += ((std::exchange(apart, long_one) || long_one) && !text.empty() ? "\n" : "") + lines;
  }
  return text;
}

}  // namespace appl::cli
