#pragma once

#include <appl/host.hpp>
#include <vector>

/// For editors and manuals. None of these runs a script.
namespace appl {

/// Some bytes of a file, once it is UTF-8 with "\n" ending each line.
struct Stretch {
  std::string file{};
  std::size_t begin = 0;
  std::size_t end = 0;
  bool is_built_in = false;  ///< The file is the library's, and is not on the disk.
};

struct Edit {
  Stretch old;
  std::string text;
};

/// A mistake, or something that is allowed but seldom meant.
struct Finding {
  bool warning = false;
  std::string message;
  std::string help;  ///< The likely fix, if one is known.
  std::string file;
  int line = 0;  ///< From 1, as columns are, which count characters. 0 if it has no place.
  int column = 0;
  int end_line = 0;
  int end_column = 0;  ///< Just past it.
  std::string report;  ///< All of it, as a terminal shows it.
  Stretch stretch{};
  std::vector<Edit> fixes{};  ///< Any one of them may mend it.
};

/// The host is asked for the files that the script USEs.
std::vector<Finding> check_script(Host& host, Script script);

/// The script as UTF-8, with regular indents and spaces, and the same meaning, comments and kind of
/// line end. Throws Error if its brackets, quotes or blocks cannot be read.
std::string format_script(const Script& script);

/// What HELP says of a word or topic, whichever module it is in. May be empty.
std::string library_help(const std::string& query);

/// The same, but with the words that a script defines or USEs.
std::string script_help(Host& host, Script script, const std::string& query);

/// The help of the whole library, as Markdown.
std::string library_reference();

}  // namespace appl
