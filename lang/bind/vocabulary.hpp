#pragma once

#include <array>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "lang/bind/header.hpp"
#include "lang/bytecode/program.hpp"
#include "lang/syntax/settings.hpp"

namespace appl::lang {

struct Definition {
  Header header{};
  UnitId unit = prelude_unit;
  FamilyId family = no_id;
  std::string help{};
  Span
      source{};  ///< The whole phrase that made it, which may have made others too. None if native.
  bool redefines = false;
  bool stored = false;        ///< Its value lives in the picture: NEWATTRIBUTE, or a PART.
  bool keeps_points = false;  ///< Built in: a definition for any picture takes no point from it.
  bool extends = false;       ///< It is for a type or attribute from outside the prelude.
};

/// As it was written, with the comment above it.
std::string source_of(const Definition& definition);

/// The definitions of one word in one role, oldest first.
struct Family {
  Role role;
  std::string word;
  std::vector<DefinitionId> members{};
};

struct PictureType {
  std::string name;
  UnitId unit = prelude_unit;
  FamilyId test = no_id;  ///< The state that tests its structure, for the declarative form.
};

struct Unit {
  std::string key;  ///< What makes it load only once.
  bool library = false;
  bool loaded = false;
  bool is_reserved = false;     ///< A module's natives are in it, but nothing has USEd the module.
  bool restored = false;        ///< It came from saved data, not from its file.
  bool for_saved_data = false;  ///< It came from its file, for a RESTORE, which runs it.
  std::set<UnitId> uses{};      ///< Those whose words it sees, directly or not.
  /// Those of them that it, or a script that it uses, names in a USE of its own.
  std::set<UnitId> names{};
  bool is_modest = false;  ///< Its types are prefixes only for a script that names it.
  std::map<std::string, UnitId> aliases{};  ///< `USE … as TV`
  Settings settings{};
  std::string fault_of_edits{};  ///< Why it was restored although its file had been edited.
};

/// Every word, type and global name that has been declared, and who can see it.
class Vocabulary {
public:
  Vocabulary();

  /// Spans point into the result, so it lives as long as the vocabulary does.
  SourceFile& keep(SourceFile file);

  UnitId add_unit(std::string key, bool library);
  /// The unit that a module will have, so that its natives can be declared before it is USEd.
  UnitId reserve_unit(const std::string& key);
  /// Not one that is only reserved.
  [[nodiscard]] UnitId find_unit(const std::string& key) const;
  Unit& unit(UnitId id) { return units_[id]; }
  [[nodiscard]] const Unit& unit(UnitId id) const { return units_[id]; }

  /// Resolves the header's types and attributes, and adds the definition to its family.
  DefinitionId define(Definition definition);
  /// Declares a word that C++ carries out, from the text of its header.
  DefinitionId define_native(Role role, std::string_view header, UnitId unit = prelude_unit);
  Definition& definition(DefinitionId id) { return definitions_[id]; }
  [[nodiscard]] const Definition& definition(DefinitionId id) const { return definitions_[id]; }
  [[nodiscard]] const Family& family(FamilyId id) const { return families_[id]; }

  /// The family that `word` means in a unit, and the view to call it with.
  [[nodiscard]] std::optional<Reference> find(Role role, const std::string& word,
                                              UnitId from) const;
  /// Whether a call made with this view may run the definition.
  [[nodiscard]] bool reaches(UnitId view, const Definition& definition) const;
  /// Whether no program or module has added a definition to the family.
  [[nodiscard]] bool is_prelude_only(FamilyId id) const {
    return definitions_[families_[id].members.back()].unit == prelude_unit;
  }
  /// Its oldest definition, but for the natives of a module that is not in use.
  [[nodiscard]] DefinitionId first_of(FamilyId id) const;
  /// Higher tiers are tried first: the program's, then modules', then the prelude's.
  [[nodiscard]] int tier(const Definition& definition) const;
  [[nodiscard]] std::vector<std::string> words(Role role, UnitId from) const;

  TypeId add_type(const std::string& name, UnitId unit);
  [[nodiscard]] TypeId find_type(const std::string& name, UnitId from) const;
  /// The type that a picture's name asks for, in a header or after ALLTHOSE.
  [[nodiscard]] TypeId type_of_prefix(std::string_view picture_name, UnitId from) const;
  PictureType& type(TypeId id) { return types_[id]; }
  [[nodiscard]] const PictureType& type(TypeId id) const { return types_[id]; }
  [[nodiscard]] std::vector<std::string> type_names(UnitId from) const;

  /// Gives a name that starts with `_` a form that no other unit can write.
  [[nodiscard]] static std::string qualify(const std::string& name, UnitId unit);
  /// `WORD` and its unit for `TV_WORD`, if the unit has that alias.
  [[nodiscard]] std::optional<std::pair<std::string, UnitId>> unalias(const std::string& word,
                                                                      UnitId from) const;

  int add_global(const std::string& name);
  [[nodiscard]] int find_global(const std::string& name) const;
  [[nodiscard]] const std::vector<std::string>& globals() const { return globals_; }

  [[nodiscard]] int definition_count() const { return static_cast<int>(definitions_.size()); }
  [[nodiscard]] int unit_count() const { return static_cast<int>(units_.size()); }

  /// What it takes to forget a text that turns out to have a mistake.
  struct Checkpoint {
    std::size_t definitions, families, globals;
    std::deque<Unit> units;
    std::vector<PictureType> types;
    std::set<std::string> parameters;
  };
  [[nodiscard]] Checkpoint checkpoint() const;
  void roll_back(Checkpoint checkpoint);

  /// Globals that something other than the main script's own direct commands may change.
  std::set<std::string> shared_globals;
  /// Names declared by PARAMETER.
  std::set<std::string> parameters;
  /// Off only so that tests can compare the results.
  bool optimises = true;

private:
  [[nodiscard]] bool sees(UnitId view, UnitId owner) const;
  [[nodiscard]] bool sees_any(UnitId view, const Family& family) const;
  void resolve(Parameter& parameter, Definition& definition) const;

  std::deque<SourceFile> files_;
  std::deque<Unit> units_;
  std::deque<Definition> definitions_;
  std::deque<Family> families_;
  std::array<std::unordered_map<std::string, FamilyId>, 4> family_ids_;  ///< By role.
  std::vector<PictureType> types_;
  std::vector<std::string> globals_;
  std::unordered_map<std::string, int> global_ids_;
};

}  // namespace appl::lang
