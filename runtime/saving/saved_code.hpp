#pragma once

#include "runtime/saving/format.hpp"
#include "runtime/vm/machine.hpp"

namespace appl::saved {

/// The code in a saved file, compiled: its files, definitions and global names. Making one declares
/// them, but none takes effect. What the machine has already is not compiled again.
class SavedCode {
public:
  struct Source {
    std::string name;  ///< For messages.
    std::string path;
    /// A file that the data used, and that has been edited since, is loaded as it is now, unless
    /// this says why that failed.
    std::string fault_of_edits{};
  };
  /// The edits keep the data from opening.
  struct UnfitEdits : Failure {
    using Failure::Failure;
  };

  /// A closure's code no longer compiles.
  struct UnfitCode : Failure {
    using Failure::Failure;
  };

  SavedCode(vm::Machine& machine, const Field& root, Source source);

  [[nodiscard]] lang::UnitId unit(const Field& file) const;
  /// The name or word under `key`, as its file sees it.
  [[nodiscard]] std::string qualified(const Field& field, const char* key) const;
  [[nodiscard]] lang::TypeId type(const Field& field) const;
  [[nodiscard]] vm::Reference& word(const Field& field) const;
  /// The attribute that a picture's value is stored for, or no_id.
  [[nodiscard]] lang::DefinitionId stored_attribute(const Field& field) const;
  /// Null if the code made sense only inside its definition, as with INHERITED or DO PART. Throws
  /// UnfitCode for any other mistake.
  [[nodiscard]] vm::Code* closure(const Field& field, const std::set<std::string>& shared) const;

  struct Phrase {
    std::vector<lang::DefinitionId> definitions;
    std::optional<Field> fallback{};
  };
  std::set<std::string> edited_names;  ///< That a used file now sets otherwise than it did.
  /// What is to take effect, in order.
  std::vector<Phrase> phrases;
  std::vector<lang::UnitId> modules;  ///< Whose direct commands must have run.
  /// The files whose saved copies are in use despite edits, each with any fault of those.
  std::map<std::string, std::string> outdated;

private:
  void declare_file(const Field& file, const std::vector<Field>& definitions, bool main);
  lang::UnitId load_file(const Field& saved, const std::vector<Field>& definitions);
  [[nodiscard]] vm::Code* wrapped_closure(const Field& field, const std::set<std::string>& shared,
                                          std::string preamble) const;
  void load_edited(const Script& script);
  void check_needs(const Json& json) const;
  void check_object_needs(const Field& object) const;
  lang::UnitId load_module(const Field& key);
  /// Throws Failure if it has a mistake.
  vm::Code& compile(std::string text, lang::UnitId unit) const;
  void compile_definitions(const std::vector<Field>& all, std::size_t file);
  [[nodiscard]] std::vector<lang::DefinitionId> find_compiled(const std::string& source,
                                                              lang::UnitId unit) const;

  vm::Machine& machine_;
  lang::Vocabulary& vocabulary_;
  Source source_;
  bool took_edits_ = false;
  mutable std::map<std::pair<std::string, lang::TypeId>, lang::DefinitionId> attributes_;
  std::vector<lang::UnitId> units_;
  std::map<lang::UnitId, std::string> copy_names_;  ///< Each is in its file's folder.
};

}  // namespace appl::saved
