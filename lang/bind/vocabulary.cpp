#include "lang/bind/vocabulary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "lang/source/diagnostic.hpp"
#include "lang/source/spelling.hpp"
#include "lang/syntax/grammar.hpp"

namespace appl::lang {

std::string source_of(const Definition& definition) {
  std::string text;
  for (std::string_view help = definition.help; !help.empty();) {
    const std::string_view line = help.substr(0, help.find('\n'));
    text += fmt::format("//{}{}\n", line.empty() ? "" : " ", line);
    help.remove_prefix(std::min(line.size() + 1, help.size()));
  }
  return text.append(definition.source.text());
}

Vocabulary::Vocabulary() {
  add_unit("prelude", true);
  add_unit("<host>", true);
}

SourceFile& Vocabulary::keep(SourceFile file) { return files_.emplace_back(std::move(file)); }

UnitId Vocabulary::add_unit(std::string key, bool library) {
  const auto found = std::ranges::find(units_, key, &Unit::key);
  if (found != units_.end() && std::exchange(found->is_reserved, false))
    return static_cast<UnitId>(found - units_.begin());
  units_.push_back({.key = std::move(key), .library = library});
  return static_cast<UnitId>(units_.size() - 1);
}

UnitId Vocabulary::reserve_unit(const std::string& key) {
  const UnitId id = add_unit(key, true);
  units_[id].is_reserved = true;
  return id;
}

UnitId Vocabulary::find_unit(const std::string& key) const {
  const auto found = std::ranges::find(units_, key, &Unit::key);
  return found == units_.end() || found->is_reserved ? no_id
                                                     : static_cast<UnitId>(found - units_.begin());
}

void Vocabulary::resolve(Parameter& parameter, Definition& definition) const {
  if (parameter.kind == Kind::Picture && parameter.type == no_id) {
    parameter.type = type_of_prefix(parameter.name, definition.unit);
  }
  if (parameter.type != no_id && types_[parameter.type].unit != prelude_unit) {
    definition.extends = true;
  }
  if (parameter.attribute.empty() || parameter.attribute.starts_with('@')) return;
  const auto attribute = find(Role::Attribute, parameter.attribute, definition.unit);
  if (!attribute) {
    reject(definition.header.span, fmt::format("{} is not an attribute", parameter.attribute),
           did_you_mean(parameter.attribute, words(Role::Attribute, definition.unit),
                        "define it with DEFINEATTRIBUTE, or write @attr for any attribute"));
  }
  parameter.attribute_family = attribute->family;
  if (!sees_any(prelude_unit, families_[attribute->family])) definition.extends = true;
}

DefinitionId Vocabulary::define(Definition definition) {
  for (Parameter& parameter : definition.header.parameters) resolve(parameter, definition);
  const Role role = definition.header.role;
  const std::string word = qualify(definition.header.word, definition.unit);
  const auto [entry, added] = family_ids_[static_cast<std::size_t>(role)].try_emplace(
      word, static_cast<FamilyId>(families_.size()));
  if (added) families_.push_back({role, word});
  definition.family = entry->second;
  const auto id = static_cast<DefinitionId>(definitions_.size());
  families_[definition.family].members.push_back(id);
  definitions_.push_back(std::move(definition));
  return id;
}

DefinitionId Vocabulary::define_native(Role role, std::string_view header, UnitId unit) {
  const SourceFile& file = keep({.name = "<native>", .text = std::string(header), .library = true});
  return define({.header = read_header(role, read_items(file), {&file, 0, 0}), .unit = unit});
}

bool Vocabulary::sees(UnitId view, UnitId owner) const {
  // The host's headers may name any script's types and attributes.
  if (owner == host_unit || view == host_unit) return view == host_unit || !units_[view].library;
  return owner == prelude_unit || owner == view || units_[view].uses.contains(owner);
}

bool Vocabulary::sees_any(UnitId view, const Family& family) const {
  return std::ranges::any_of(family.members,
                             [&](DefinitionId id) { return sees(view, definitions_[id].unit); });
}

std::optional<std::pair<std::string, UnitId>> Vocabulary::unalias(const std::string& word,
                                                                  UnitId from) const {
  for (const auto& [alias, unit] : units_[from].aliases) {
    if (word.starts_with(alias + "_") && !word.starts_with(alias + "__")) {
      return std::pair(word.substr(alias.size() + 1), unit);
    }
  }
  return std::nullopt;
}

std::optional<Reference> Vocabulary::find(Role role, const std::string& word, UnitId from) const {
  const auto& ids = family_ids_[static_cast<std::size_t>(role)];
  const auto entry = ids.find(qualify(word, from));
  if (entry != ids.end() && sees_any(from, families_[entry->second])) {
    return Reference{entry->second, from};
  }
  // The built-in modules share the prelude's private words.
  if ((word.starts_with('_') || word.starts_with("NEW_")) && from > host_unit &&
      units_[from].library) {
    const auto shared = find(role, word, prelude_unit);
    return shared ? std::optional(Reference{shared->family, from}) : std::nullopt;
  }
  const auto aliased = unalias(word, from);
  return aliased ? find(role, aliased->first, aliased->second) : std::nullopt;
}

bool Vocabulary::reaches(UnitId view, const Definition& definition) const {
  return definition.redefines || definition.extends || sees(view, definition.unit);
}

DefinitionId Vocabulary::first_of(FamilyId id) const {
  const std::vector<DefinitionId>& members = families_[id].members;
  const auto is_reserved = [this](DefinitionId member) {
    return units_[definitions_[member].unit].is_reserved;
  };
  return *std::find_if_not(members.begin(), members.end() - 1, is_reserved);
}

int Vocabulary::tier(const Definition& definition) const {
  if (definition.unit == prelude_unit) return 0;
  return units_[definition.unit].library ? 1 : 2;
}

std::vector<std::string> Vocabulary::words(Role role, UnitId from) const {
  std::vector<std::string> known;
  for (const Family& family : families_) {
    if (family.role != role || family.word.find('#') != std::string::npos) continue;
    const std::string word(spelling_of(family.word));
    if (sees_any(from, family) && qualify(word, from) == family.word) known.push_back(word);
    for (const auto& [alias, unit] : units_[from].aliases) {
      if (definitions_[family.members.back()].unit == unit && !word.starts_with('_')) {
        known.push_back(fmt::format("{}_{}", alias, word));
      }
    }
  }
  return known;
}

TypeId Vocabulary::add_type(const std::string& name, UnitId unit) {
  const TypeId known = find_type(name, unit);
  if (known != no_id && types_[known].unit == unit) return known;
  types_.push_back({name, unit});
  return static_cast<TypeId>(types_.size() - 1);
}

TypeId Vocabulary::find_type(const std::string& name, UnitId from) const {
  const std::string_view wanted = name == "PT" ? "POINT" : std::string_view(name);
  TypeId found = no_id;
  for (TypeId id = 0; id < std::ssize(types_); ++id) {
    if (types_[id].name != wanted) continue;
    if (types_[id].unit == from) return id;
    if (sees(from, types_[id].unit) && !name.starts_with('_')) found = id;
  }
  const auto aliased = unalias(name, from);
  return found == no_id && aliased ? find_type(aliased->first, aliased->second) : found;
}

TypeId Vocabulary::type_of_prefix(std::string_view picture_name, UnitId from) const {
  const std::string prefix = prefix_of(picture_name);
  const TypeId id = find_type(prefix, from);
  if (id == no_id || units_[from].library || unalias(prefix, from)) return id;
  const UnitId owner = types_[id].unit;
  return !units_[owner].is_modest || units_[from].names.contains(owner) ? id : no_id;
}

std::vector<std::string> Vocabulary::type_names(UnitId from) const {
  std::vector<std::string> names;
  for (const PictureType& type : types_) {
    if (sees(from, type.unit)) names.push_back(type.name);
  }
  return names;
}

std::string Vocabulary::qualify(const std::string& name, UnitId unit) {
  const std::size_t first = name.find_first_not_of("@$&");
  const bool own = (first < name.size() && name[first] == '_') || name.starts_with("NEW_");
  return own ? fmt::format("{}@{}", name, unit) : name;
}

int Vocabulary::add_global(const std::string& name) {
  const auto [entry, added] = global_ids_.try_emplace(name, static_cast<int>(globals_.size()));
  if (added) globals_.push_back(name);
  return entry->second;
}

Vocabulary::Checkpoint Vocabulary::checkpoint() const {
  return {definitions_.size(), families_.size(), globals_.size(), units_, types_, parameters};
}

void Vocabulary::roll_back(Checkpoint checkpoint) {
  for (; definitions_.size() > checkpoint.definitions; definitions_.pop_back())
    families_[definitions_.back().family].members.pop_back();
  for (; families_.size() > checkpoint.families; families_.pop_back())
    family_ids_[static_cast<std::size_t>(families_.back().role)].erase(families_.back().word);
  for (; globals_.size() > checkpoint.globals; globals_.pop_back())
    global_ids_.erase(globals_.back());
  units_ = std::move(checkpoint.units);
  types_ = std::move(checkpoint.types);
  parameters = std::move(checkpoint.parameters);
}

int Vocabulary::find_global(const std::string& name) const {
  const auto entry = global_ids_.find(name);
  return entry == global_ids_.end() ? no_id : entry->second;
}

}  // namespace appl::lang
