#pragma once

#include <string_view>
#include <vector>

/// What the build finds in the folders of the prelude and the modules.
namespace appl::stdlib {

class Library;

struct BuiltInSource {
  std::string_view path;  ///< Like "prelude/changes/easing.appl".
  std::string_view text;
};

/// The .appl and help files, which are copied into the program.
const std::vector<BuiltInSource>& built_in_sources();

/// A function `void install_…(Library& library)`, which declares native words.
struct Installer {
  std::string_view folder;  ///< Like "style".
  void (*install)(Library& library);
};

const std::vector<Installer>& installers();

}  // namespace appl::stdlib
