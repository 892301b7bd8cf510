#pragma once

#include "runtime/vm/machine.hpp"
#include "stdlib/database/format.hpp"

namespace appl::stdlib::saved {

/// The code in a saved file, compiled: its files, definitions and global names. Making one declares
/// them, but none takes effect. What the machine has already is not compiled again.
class SavedCode {
public:
  SavedCode(vm::Machine& machine, const Field& root, std::string file_name);

  [[nodiscard]] lang::UnitId unit(const Field& file) const;
  /// The name or word under `key`, as its file sees it.
  [[nodiscard]] std::string qualified(const Field& field, const char* key) const;
  [[nodiscard]] lang::TypeId type(const Field& field) const;
  [[nodiscard]] vm::Reference& word(const Field& field) const;
  /// Null if the code made sense only inside its definition, as with INHERITED or DO PART.
  [[nodiscard]] vm::Code* closure(const Field& field) const;

  struct Phrase {
    std::vector<lang::DefinitionId> definitions;
    std::optional<Field> fallback{};
  };
  /// What is to take effect, in order.
  std::vector<Phrase> phrases;
  std::vector<lang::UnitId> modules;

private:
  void declare_file(const Field& file, bool main);
  lang::UnitId load_module(const Field& key);
  /// Throws Failure if it has a mistake.
  vm::Code& compile(std::string text, lang::UnitId unit) const;
  void compile_definitions(const std::vector<Field>& all, std::size_t file);
  [[nodiscard]] std::vector<lang::DefinitionId> find_compiled(const std::string& source,
                                                              lang::UnitId unit) const;

  vm::Machine& machine_;
  lang::Vocabulary& vocabulary_;
  std::string file_name_;
  std::vector<lang::UnitId> units_;
};

}  // namespace appl::stdlib::saved
