#include "stdlib/modules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "lang/source/spelling.hpp"
#include "stdlib/sources.hpp"

namespace appl::stdlib {
namespace {

std::string first_word(std::string_view text) {
  return std::string(
      text.substr(0, text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789")));
}

std::set<std::string> words_defined_by(std::string_view source) {
  std::set<std::string> words;
  std::istringstream lines{std::string(source)};
  for (std::string line; std::getline(lines, line);) {
    const std::string keyword = first_word(line);
    if (!lang::is_one_of(keyword, "DEFINE DEFINETYPE DEFINEATTRIBUTE NEWATTRIBUTE")) continue;
    const std::string word = first_word(line.substr(keyword.size() + 1));
    if (!word.empty() && word != "REPLACE")
      words.insert(keyword == "DEFINETYPE" ? "NEW" + word : word);
  }
  return words;
}

lang::SourceFile as_file(const BuiltInSource& source) {
  return {std::string(source.path), std::string(source.text), true};
}

}  // namespace

std::vector<lang::SourceFile> prelude_files() {
  std::vector<lang::SourceFile> files;
  for (const BuiltInSource& source : built_in_sources()) {
    if (source.path.starts_with("prelude/") && source.path.ends_with(".appl"))
      files.push_back(as_file(source));
  }
  return files;
}

lang::LoadedSource load_module(const std::string& wanted) {
  // Other modules USE these, and a script is apt to write DOT.0 or BRUSH.0 for any picture.
  const bool is_modest = lang::is_one_of(wanted, "geometry planes pixels");
  lang::LoadedSource module{"module " + wanted, {}, is_modest};
  std::vector<std::string> names;
  for (const BuiltInSource& source : built_in_sources()) {
    const auto name = module_name(source.path);
    if (!name) continue;
    names.emplace_back(*name);
    if (names.back() == wanted) module.files.push_back(as_file(source));
  }
  if (!module.files.empty()) return module;
  lang::reject_slip(
      {}, fmt::format("there is no module named {}", wanted),
      lang::did_you_mean(wanted, names, fmt::format("to load a file, write USE '{}.appl'", wanted)),
      lang::nearest_word(wanted, names));
}

std::optional<std::string_view> module_name(std::string_view path) {
  constexpr std::string_view folder = "modules/";
  if (!path.starts_with(folder)) return std::nullopt;
  return path.substr(folder.size(), path.find('/', folder.size()) - folder.size());
}

const std::map<std::string, std::set<std::string>>& module_words(
    const lang::Vocabulary& vocabulary) {
  static const auto all = [&] {
    std::map<std::string, std::set<std::string>> words;
    for (const BuiltInSource& source : built_in_sources()) {
      if (const auto name = module_name(source.path))
        words[std::string(*name)].merge(words_defined_by(source.text));
    }
    for (int id = 0; id < vocabulary.definition_count(); ++id) {
      const lang::Definition& definition = vocabulary.definition(id);
      const std::string& key = vocabulary.unit(definition.unit).key;
      if (key.starts_with("module ") && definition.header.span.file &&
          definition.header.span.file->name == "<native>")
        words[key.substr(key.find(' ') + 1)].insert(definition.header.word);
    }
    return words;
  }();
  return all;
}

std::vector<std::string> modules_with(const std::string& word, const lang::Vocabulary& vocabulary) {
  std::vector<std::string> names;
  for (const auto& [name, words] : module_words(vocabulary)) {
    if (words.contains(word) && vocabulary.find_unit("module " + name) == lang::no_id)
      names.push_back(name);
  }
  return names;
}

lang::Fix use_of(const std::string& module, const lang::SourceFile& file) {
  std::size_t at = file.text.starts_with("USE ") ? 0 : file.text.find("\nUSE ") + 1;
  if (at == 0 && file.text.starts_with("#!")) at = file.text.find('\n') + 1;
  const auto place = static_cast<std::uint32_t>(at);
  return {{&file, place, place}, fmt::format("USE {}\n", module)};
}

namespace {

/// Gives the modules of which one would mend the mistake, if one surely would.
std::vector<std::string> suggest_module(lang::Diagnostic& mistake,
                                        const lang::Vocabulary& vocabulary) {
  const std::string& word = mistake.lacked_word;
  std::vector<std::string> all = modules_with(word, vocabulary);
  if (all.empty()) return {};
  const auto is_used = [&](const std::string& name) {
    return vocabulary.find_unit("module " + name) != lang::no_id;
  };
  const bool known =
      std::ranges::any_of(
          std::array{lang::Role::Command, lang::Role::Function, lang::Role::Attribute},
          [&](lang::Role role) {
            return vocabulary.find(role, word, lang::prelude_unit).has_value();
          }) ||
      std::ranges::any_of(module_words(vocabulary), [&](const auto& each) {
        return each.second.contains(word) && is_used(each.first);
      });
  if (!known) {
    mistake.help = fmt::format("it is in a module: write USE {} first", fmt::join(all, " or USE "));
    return all;
  }
  mistake.help += mistake.help.empty() ? "" : "\n";
  for (const std::string& name : all)
    mistake.help += fmt::format("USE {} adds more forms of {}\n", name, word);
  mistake.help.pop_back();
  return {};
}

}  // namespace

void suggest_modules(std::vector<lang::Diagnostic>& mistakes, const lang::Vocabulary& vocabulary) {
  std::set<std::pair<const lang::SourceFile*, std::string>> lacked;
  std::vector<lang::Diagnostic> kept;
  for (lang::Diagnostic& mistake : mistakes) {
    const auto would_be_mended = [&](const auto& lack) {
      return lack.first == mistake.span.file &&
             module_words(vocabulary).at(lack.second).contains(mistake.lacked_word);
    };
    if (std::ranges::any_of(lacked, would_be_mended)) continue;
    for (const std::string& module : suggest_module(mistake, vocabulary))
      lacked.emplace(mistake.span.file, module);
    kept.push_back(std::move(mistake));
  }
  mistakes = std::move(kept);
}

}  // namespace appl::stdlib
