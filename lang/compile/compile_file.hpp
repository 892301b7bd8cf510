#pragma once

#include <functional>
#include <map>
#include <vector>

#include "lang/bind/vocabulary.hpp"
#include "lang/source/diagnostic.hpp"

namespace appl::lang {

/// What a USE asks for.
struct UseRequest {
  std::string name;
  bool module = false;  ///< A word, not a file's name in quotes.
  std::string using_file;
};

struct LoadedSource {
  std::string key;  ///< The same for every way of naming one file.
  SourceFile file;
};

/// Throws SourceError, whose span is filled in for it, if there is no such file or module.
using SourceLoader = std::function<LoadedSource(const UseRequest&)>;

struct Compilation {
  std::map<UnitId, Program> files;  ///< The direct commands of the unit, and of those it loads.
  std::map<DefinitionId, Program> bodies;
  std::vector<Diagnostic> mistakes;  ///< In order of place. If there are any, nothing may be run.
};

/// Checks and compiles `sources`, which together are the text of `unit`.
Compilation compile_files(std::vector<SourceFile> sources, UnitId unit, Vocabulary& vocabulary,
                          const SourceLoader& load);

}  // namespace appl::lang
