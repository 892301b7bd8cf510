# Nothing lists the topics and modules. Their .appl and help files become string literals, so that the program
# needs no files beside it, and their install_ functions are called in order, the prelude's first.
set(here ${CMAKE_CURRENT_LIST_DIR})
file(GLOB parts CONFIGURE_DEPENDS RELATIVE ${here} ${here}/prelude/*/*)
file(GLOB module_parts CONFIGURE_DEPENDS RELATIVE ${here} ${here}/modules/*/*)
list(APPEND parts ${module_parts})
foreach(part IN LISTS parts)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${here}/${part})
  if(part MATCHES "\\.(appl|txt)$")
    file(READ ${here}/${part} text)
    string(APPEND sources "{\"${part}\", R\"appl(${text})appl\"},\n")
  elseif(part MATCHES "(.*)/.*\\.cpp$")
    set(folder ${CMAKE_MATCH_1})
    file(READ ${here}/${part} text)
    if(text MATCHES "\nvoid (install_[a-z_]+)\\(Library& library\\)")
      string(APPEND declarations "void ${CMAKE_MATCH_1}(Library& library);\n")
      string(APPEND installers "{\"${folder}\", ${CMAKE_MATCH_1}},\n")
    endif()
  endif()
endforeach()
file(CONFIGURE OUTPUT sources.cpp @ONLY CONTENT [[
#include "stdlib/sources.hpp"
namespace appl::stdlib {
@declarations@
const std::vector<BuiltInSource>& built_in_sources() {
  static const std::vector<BuiltInSource> all{@sources@};
  return all;
}
const std::vector<Installer>& installers() {
  static const std::vector<Installer> all{@installers@};
  return all;
}
}
]])
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/sources.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# A page's player must have the very library of the program that writes the page.
string(MD5 library_digest "${sources}")
set(APPL_LIBRARY_DIGEST ${library_digest} CACHE INTERNAL "")
