#include "runtime/saving/saved_code.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <appl/files.hpp>

#include "runtime/saving/used_file.hpp"

namespace appl::saved {

namespace {

/// What came from a file that nothing uses could be restored, but not saved again.
void check_all_used(const std::vector<Field>& files) {
  std::set<std::size_t> used{files.size() - 1};
  for (std::size_t at = files.size(); at-- > 0;) {
    if (!used.contains(at)) files[at].refuse("a file that another uses");
    for (const Field& other : files[at]["uses"].items()) used.insert(other.index(files.size()));
    for (const Field& alias : files[at]["aliases"].items())
      used.insert(alias["file"].index(files.size()));
  }
}

}  // namespace

SavedCode::SavedCode(vm::Machine& machine, const Field& root, Source source)
    : machine_(machine), vocabulary_(machine.vocabulary), source_(std::move(source)) {
  const std::vector<Field> files = root["files"].items();
  const std::vector<Field> definitions = root["definitions"].items();
  for (const Field& file : files) declare_file(file, definitions, &file == &files.back());
  check_all_used(files);
  for (const Field& name : root["names"].items())
    vocabulary_.add_global(*vocabulary_.shared_globals.insert(qualified(name, "name")).first);
  try {
    for (std::size_t file = 0; file < units_.size(); ++file) compile_definitions(definitions, file);
    if (took_edits_) {
      for (const char* key : {"names", "objects"})
        std::ranges::for_each(root[key].json, [this](const Json& each) { check_needs(each); });
      std::set<std::string> codes;
      for (const Field& object : root["objects"].items()) {
        if (!object.has("code") || codes.insert(object["code"].text()).second)
          check_object_needs(object);
      }
    }
  } catch (const Failure& failure) {
    if (took_edits_) throw UnfitEdits(failure.what());
    throw;
  }
  for (const Field& definition : definitions) {
    const lang::UnitId id = units_[definition["file"].index(units_.size())];
    if (id != machine_.main_unit && !vocabulary_.unit(id).restored) continue;
    Phrase& phrase = phrases.emplace_back(Phrase{find_compiled(definition["source"].text(), id)});
    if (phrase.definitions.empty()) definition["source"].refuse("one definition");
    if (definition.has("default")) phrase.fallback.emplace(definition["default"]);
  }
}

vm::Code& SavedCode::compile(std::string text, lang::UnitId unit) const {
  const auto load = [&](const lang::UseRequest& request) {
    if (!request.module) lang::reject({}, "saved data cannot USE a file");
    return machine_.source_for(request);
  };
  lang::Compilation compiled = lang::compile_files(
      {{copy_names_.contains(unit) ? copy_names_.at(unit) : source_.name, std::move(text)}}, unit,
      vocabulary_, {load}, lang::Manner::Restored);
  if (compiled.mistakes.empty()) return machine_.install(compiled, unit);
  const lang::Diagnostic& mistake = compiled.mistakes[0];
  throw Failure(fmt::format("{}, in its line `{}`", mistake.message,
                            lang::position_of(mistake.span).line_text.substr(0, 80)));
}

lang::UnitId SavedCode::load_module(const Field& key) {
  constexpr std::string_view prefix = "module ";
  if (!key.text().starts_with(prefix)) key.refuse("`module` and a name");
  if (vocabulary_.find_unit(key.text()) == lang::no_id)
    compile("USE " + key.text().substr(prefix.size()), vocabulary_.add_unit("", false));
  if (vocabulary_.find_unit(key.text()) == lang::no_id) key.refuse("`module` and a name");
  return modules.emplace_back(vocabulary_.find_unit(key.text()));
}

void SavedCode::load_edited(const Script& script) {
  const auto load = [&](const lang::UseRequest& request) {
    if (!request.using_file.empty()) return machine_.source_for(request);
    return lang::LoadedSource{script.identity.empty() ? script.name : script.identity,
                              {{script.name, script.text}}};
  };
  const lang::UnitId user = vocabulary_.add_unit("", false);
  lang::Compilation compiled = lang::compile_files({{"", "USE 'it'"}}, user, vocabulary_, {load});
  if (!compiled.mistakes.empty()) throw UnfitEdits(compiled.mistakes[0].message);
  machine_.install(compiled, user);
  vocabulary_.unit(user + 1).for_saved_data = took_edits_ = true;
}

/// The types and words that a name or object mentions, which are never deeper than this looks.
void SavedCode::check_needs(const Json& json) const {
  const auto check = [this](const Json& value) {
    if (value.contains("word")) (void)word(Field(value));
  };
  for (const auto& [key, part] : json.items()) {
    check(part);
    for (const Json& item : part.contains("items") ? part["items"] : part) {
      if (key == "types") (void)type(Field(item));
      check(item.contains("value")     ? item["value"]
            : item.contains("formula") ? item.value("attribute", Json())
                                       : item);
    }
  }
}

void SavedCode::check_object_needs(const Field& object) const {
  if (object.has("code")) (void)closure(object, {});
  if (!object.has("stored")) return;
  for (const Field& stored : object["stored"].items()) {
    if (stored_attribute(stored) == lang::no_id)
      throw Failure(fmt::format("it needs the attribute {}, which is not defined",
                                stored["attribute"].text()));
  }
}

lang::UnitId SavedCode::load_file(const Field& saved, const std::vector<Field>& definitions) {
  lang::Settings settings;
  if (saved.has("settings")) {
    for (const auto& entry : saved["settings"].json.items())
      settings[entry.key()] = saved["settings"][entry.key().c_str()].text();
  }
  std::vector<std::string> sources;
  for (const Field& definition : definitions) {
    if (definition["file"].number() == static_cast<double>(units_.size()))
      sources.push_back(definition["source"].text());
  }
  const UsedFile file(machine_, saved["key"].text(), source_.path, sources, settings);
  if (file.unit == lang::no_id && file.is_edited && source_.fault_of_edits.empty())
    load_edited(*file.script);
  lang::UnitId id = file.unit != lang::no_id ? file.unit : vocabulary_.find_unit(file.identity);
  if (id == lang::no_id) {
    id = vocabulary_.add_unit(file.identity, false);
    vocabulary_.unit(id).restored = vocabulary_.unit(id).loaded = true;
    vocabulary_.unit(id).settings = settings;
    vocabulary_.unit(id).fault_of_edits = source_.fault_of_edits;
  }
  if (vocabulary_.unit(id).restored)
    copy_names_[id] =
        (file.script ? file.script->name : beside(source_.path, saved["key"].text())) +
        " (as saved)";
  for (const auto& [name, digest] : vocabulary_.unit(id).settings) {
    if (settings.contains(name) && settings[name] != digest)
      edited_names.insert(lang::Vocabulary::qualify(name, id));
  }
  if (vocabulary_.unit(id).for_saved_data) modules.push_back(id);
  if (vocabulary_.unit(id).restored && file.is_edited)
    outdated.emplace(file.script->name, vocabulary_.unit(id).fault_of_edits);
  return id;
}

void SavedCode::declare_file(const Field& file, const std::vector<Field>& definitions, bool main) {
  const lang::UnitId id = main                     ? machine_.main_unit
                          : file["module"].truth() ? load_module(file["key"])
                                                   : load_file(file, definitions);
  lang::Unit& own = vocabulary_.unit(id);
  if (main || own.restored) {
    for (const Field& used : file["uses"].items()) own.uses.insert(unit(used));
    for (const Field& used : file.has("names") ? file["names"].items() : std::vector<Field>())
      own.names.insert(unit(used));
    for (const Field& alias : file["aliases"].items())
      own.aliases[alias["as"].text()] = unit(alias["file"]);
  }
  units_.push_back(id);
}

/// A file that has been loaded from its own text keeps that text's definitions.
void SavedCode::compile_definitions(const std::vector<Field>& all, std::size_t file) {
  const lang::UnitId id = units_[file];
  if (id != machine_.main_unit && !vocabulary_.unit(id).restored) return;
  std::string text;
  for (const Field& definition : all) {
    const std::string& source = definition["source"].text();
    if (definition["file"].index(units_.size()) == file && find_compiled(source, id).empty())
      text += source + "\n\n";
  }
  if (!text.empty()) compile(std::move(text), id);
}

/// The definitions that the newest phrase with this source made.
std::vector<lang::DefinitionId> SavedCode::find_compiled(const std::string& source,
                                                         lang::UnitId unit) const {
  std::vector<lang::DefinitionId> found;
  const char* phrase = nullptr;
  for (lang::DefinitionId id = 0; id < vocabulary_.definition_count(); ++id) {
    const lang::Definition& definition = vocabulary_.definition(id);
    if (definition.unit != unit || !source.ends_with(definition.source.text()) ||
        lang::source_of(definition) != source)
      continue;
    if (std::exchange(phrase, definition.source.text().data()) != definition.source.text().data())
      found.clear();
    found.push_back(id);
  }
  return found;
}

lang::UnitId SavedCode::unit(const Field& file) const {
  return file.json.is_null() ? lang::prelude_unit : units_[file.index(units_.size())];
}

std::string SavedCode::qualified(const Field& field, const char* key) const {
  const std::string& spelling = field[key].text();
  if (spelling.empty() || lang::spelling_of(spelling) != spelling) field[key].refuse("a name");
  return lang::Vocabulary::qualify(spelling,
                                   field.has("file") ? unit(field["file"]) : machine_.main_unit);
}

lang::TypeId SavedCode::type(const Field& field) const {
  const lang::TypeId id = vocabulary_.find_type(field["name"].text(), unit(field["file"]));
  if (id == lang::no_id)
    throw Failure(fmt::format("it needs the type {}, which is not defined", field["name"].text()));
  return id;
}

lang::DefinitionId SavedCode::stored_attribute(const Field& field) const {
  const std::string spelling = qualified(field, "attribute");
  const lang::TypeId owner = field.has("of") ? type(field["of"]) : lang::no_id;
  const auto [found, added] = attributes_.try_emplace({spelling, owner}, lang::no_id);
  for (lang::DefinitionId id = 0; added && id < vocabulary_.definition_count(); ++id) {
    const lang::Definition& definition = vocabulary_.definition(id);
    if (definition.stored && vocabulary_.family(definition.family).word == spelling &&
        definition.header.parameters[0].type == owner)
      found->second = id;
  }
  return found->second;
}

vm::Reference& SavedCode::word(const Field& field) const {
  const auto role = static_cast<lang::Role>(field["role"].choice(role_names));
  const auto found = vocabulary_.find(role, field["word"].text(), unit(field["file"]));
  if (!found)
    throw Failure(fmt::format("it needs the word {}, which is not defined", field["word"].text()));
  return machine_.reference(*found);
}

vm::Code* SavedCode::closure(const Field& field, const std::set<std::string>& shared) const {
  vm::Code* code = wrapped_closure(field, shared, "");
  if (!code || !code->program.shares_all) return code;
  // A name's LET follows global pictures and aggregates, but the wrapping captures any that it does
  // not assign.
  std::set<std::string> globals;
  for (const lang::Local& local : code->program.locals) {
    if (local.index < code->program.captures) globals.emplace(lang::spelling_of(local.name));
  }
  for (const Field& capture : field["captures"].items()) globals.erase(capture["name"].text());
  std::string assignments;
  for (const std::string& name : globals) assignments += fmt::format("{0} = {0}\n", name);
  return globals.empty() ? code : wrapped_closure(field, shared, assignments);
}

/// It is compiled inside a function and an action, and never run there. What it copied is their
/// parameters, and what it shares is their locals.
vm::Code* SavedCode::wrapped_closure(const Field& field, const std::set<std::string>& shared,
                                     std::string preamble) const {
  constexpr std::array<std::string_view, 4> forms{"value", "attribute", "name", "everyframe"};
  constexpr std::array<std::string_view, 4> wrappers{
      "{3}PRINT @({0}) @DO\n{2}PRINT {1}\nEND",
      "{3}PRINT @({0}) @DO\n{2}LET X of SCREEN be {1}\nEND",
      "{3}PRINT @({0}) @DO\n{2}LET $_formula be {1}\nEND",
      "{3}PRINT @({0}) @DO\n{2}EVERYFRAME {1}\nEND"};
  const std::size_t form = field["form"].choice(forms);
  const bool is_let = form == 1 || form == 2;
  std::string globals;
  for (const Field& name : field.has("assigns") ? field["assigns"].items() : std::vector<Field>())
    globals += fmt::format("{0} = {0}\n", name.text());
  std::set<std::string> captures;
  for (const Field& capture : field["captures"].items()) captures.insert(capture["name"].text());
  for (const std::string& name : shared) {
    if (!name.starts_with('&') && captures.erase(name) > 0) preamble += name + " = NONE\n";
  }
  std::string text = fmt::format(fmt::runtime(wrappers[form]), fmt::join(captures, ", "),
                                 field["code"].text(), preamble, globals);
  const lang::UnitId id = unit(field["file"]);
  const std::string& title = field["title"].text();
  if (is_let && !title.starts_with("LET ")) field["title"].refuse("LET and its target");
  vm::Code* code = nullptr;
  try {
    code = &compile(std::move(text), id);
  } catch (const Failure& failure) {
    const auto mentions = [&](const char* part) {
      return field["code"].text().find(part) != std::string::npos;
    };
    if (std::ranges::any_of(std::array{"INHERITED", "PART", "&"}, mentions)) return nullptr;
    throw UnfitCode(failure.what());
  }
  for (int depth = 3; depth > 0; --depth) {
    if (code->children.empty()) field["code"].refuse("a function or an action");
    code = code->children.back();
  }
  if ((code->program.purpose == lang::Purpose::Formula) != is_let || !code->program.source.file)
    field["code"].refuse("of its form");
  code->program.name = title;
  return code;
}

}  // namespace appl::saved
