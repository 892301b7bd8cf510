#pragma once

#include <functional>
#include <map>
#include <vector>

#include "lang/bind/declare.hpp"
#include "lang/bind/tree.hpp"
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
  std::string key;                ///< The same for every way of naming one file.
  std::vector<SourceFile> files;  ///< A built-in module may have several, which make one unit.
  bool is_modest = false;         ///< As in Unit.
};

/// All that the compiler made of one file, as far as its mistakes allowed.
struct BoundFile {
  const SourceFile* source = nullptr;
  std::vector<Phrase> phrases{};
  Declarations declarations{};
  BoundUnit tree{};
};

/// How the compiler reaches other files. These throw SourceError, whose span is filled in for them.
struct SourceLoader {
  std::function<LoadedSource(const UseRequest&)> load{};
  /// Declares what a RESTORE of this file will bring, so that the lines below it can be checked.
  std::function<void(const UseRequest&)> foresee{};
  /// For an editor: is handed each file that is not the library's, after those that it USEs.
  std::function<void(BoundFile)> keep{};
};

struct Compilation {
  std::map<UnitId, Program> files;  ///< The direct commands of the unit, and of those it loads.
  std::map<DefinitionId, Program> bodies;
  std::vector<Diagnostic> mistakes;  ///< In order of place. If there are any, nothing may be run.
  std::vector<Diagnostic> warnings;
  bool shows = false;  ///< It has a bare expression.
};

/// Orders by place, and drops repeats, and those that are too many.
void put_in_order(std::vector<Diagnostic>& mistakes);

/// Checks and compiles `sources`, which together are the text of `unit`.
Compilation compile_files(std::vector<SourceFile> sources, UnitId unit, Vocabulary& vocabulary,
                          const SourceLoader& loader, Manner manner = Manner::File,
                          int arguments = 0);

}  // namespace appl::lang
