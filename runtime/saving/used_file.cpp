#include "runtime/saving/used_file.hpp"

#include <algorithm>
#include <appl/files.hpp>
#include <filesystem>

#include "lang/syntax/layout.hpp"
#include "lang/syntax/words.hpp"

namespace appl::saved {
namespace {

std::optional<Script> read_if_possible(Host& host, const std::string& name,
                                       const std::string& path) {
  try {
    // Damaged data must not make us wait on a device.
    std::error_code ignored;
    if (std::filesystem::is_other(beside(path, name), ignored)) return std::nullopt;
    return host.read_script(name, path);
  } catch (const Failure&) {
    return std::nullopt;
  }
}

bool holds_these(const Script& script, const std::vector<std::string>& sources,
                 const lang::Settings& settings) {
  lang::SourceFile file{script.name, script.text};
  try {
    lang::decode(file);
    auto saved = sources.begin();
    const std::vector<lang::Phrase> phrases = lang::read_phrases(file);
    if (!settings.empty() && lang::settings_in(phrases) != settings) return false;
    for (const lang::Phrase& phrase : phrases) {
      if (!phrase.items[0].is_any(lang::words::definers) && !phrase.items[0].is("NEWATTRIBUTE"))
        continue;
      if (saved == sources.end() || !saved++->ends_with(phrase.span.text())) return false;
    }
    return saved == sources.end();
  } catch (const lang::SourceError&) {
    return false;
  }
}

/// For data that has been moved away from its files, or with them from where their full paths led.
lang::UnitId loaded_namesake(const vm::Machine& machine, const std::string& key) {
  for (lang::UnitId id = 0; id < machine.vocabulary.unit_count(); ++id) {
    const lang::Unit& unit = machine.vocabulary.unit(id);
    if (id != machine.main_unit && !unit.library && !unit.restored && unit.loaded &&
        std::filesystem::path(unit.key).filename() == std::filesystem::path(key).filename())
      return id;
  }
  return lang::no_id;
}

}  // namespace

UsedFile::UsedFile(vm::Machine& machine, const std::string& key, const std::string& path,
                   const std::vector<std::string>& sources, const lang::Settings& settings)
    : script(read_if_possible(machine.host, key, path)) {
  const bool is_sure = script && !key.starts_with('/');
  if (!script) script = read_if_possible(machine.host, std::filesystem::path(key).filename(), path);
  is_edited = script && !holds_these(*script, sources, settings);
  std::error_code ignored;
  identity = !script
                 ? std::filesystem::absolute(beside(path, key), ignored).lexically_normal().string()
             : script->identity.empty() ? script->name
                                        : script->identity;
  unit = machine.vocabulary.find_unit(identity);
  if (unit == lang::no_id && !is_sure) unit = loaded_namesake(machine, key);
}

}  // namespace appl::saved
