#pragma once

#include "stdlib/modules/space/model_file.hpp"

namespace appl::stdlib {

/// tinyobjloader takes what it cannot read for 0, and cuts names at their spaces. So it is given
/// only statements that have been checked, and the names are kept here.
struct ObjText {
  /// Faces that follow each other. In `geometry`, each run is a group that is named by its number.
  struct Run {
    std::string object{}, group{}, material{};
  };

  explicit ObjText(std::string_view text);

  std::string geometry = "g 0\n";
  std::vector<Run> runs{{}};
  std::vector<std::string> libraries;  ///< Each may be one name with spaces, or several names.
  std::set<std::string> left_out;
};

/// An MTL file, likewise made safe for tinyobjloader.
std::string checked_materials(std::string_view text, std::set<std::string>& left_out);

}  // namespace appl::stdlib
