#pragma once

#include "runtime/vm/machine.hpp"

namespace appl::saved {

/// What has become of a file that was USEd when the data was saved.
struct UsedFile {
  /// `key` names it from the saved data at `path`. The rest are what it held then.
  UsedFile(vm::Machine& machine, const std::string& key, const std::string& path,
           const std::vector<std::string>& sources, const lang::Settings& settings);

  std::optional<Script> script;  ///< If it can still be read.
  bool is_edited = false;        ///< Its definitions or settings are no longer the saved ones.
  std::string identity;
  lang::UnitId unit = lang::no_id;  ///< If the machine has it already.
};

}  // namespace appl::saved
