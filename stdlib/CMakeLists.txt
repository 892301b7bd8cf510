find_path(APPL_BOX2D_HEADERS box2d/b2_world.h REQUIRED)
pkg_check_modules(appl_meshes REQUIRED IMPORTED_TARGET glu tinygltf tinyobjloader)
appl_layer(core FOLDERS . formats natives prelude/* modules/* manual PUBLIC appl::frame appl::files
           PRIVATE appl::runtime appl::lang polyclipping box2d PkgConfig::appl_meshes
           HEADERS nlohmann_json::nlohmann_json Eigen3::Eigen)
target_include_directories(appl_core SYSTEM PRIVATE ${APPL_CLIPPER_HEADERS} ${APPL_BOX2D_HEADERS})

# Nothing lists the topics and modules. Their .appl and help files become string literals, so that the program
# needs no files beside it, and their install_ functions are called in order, the prelude's first.
file(GLOB parts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} prelude/*/*)
file(GLOB module_parts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} modules/*/*)
list(APPEND parts ${module_parts})
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${parts})
foreach(part IN LISTS parts)
  if(part MATCHES "\\.(appl|txt)$")
    file(READ ${part} text)
    string(APPEND sources "{\"${part}\", R\"appl(${text})appl\"},\n")
  elseif(part MATCHES "(.*)/.*\\.cpp$")
    set(folder ${CMAKE_MATCH_1})
    file(READ ${part} text)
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
target_sources(appl_core PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/sources.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/sources.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
