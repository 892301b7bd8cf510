find_package(nlohmann_json 3 REQUIRED)
appl_layer(core FOLDERS . native console database PUBLIC appl::frame
           PRIVATE appl::runtime appl::lang nlohmann_json::nlohmann_json)

# The .appl and help files become string literals, so the program needs no files beside it.
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} 
     prelude/*.appl modules/*.appl help/*.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
foreach(script IN LISTS scripts)
  file(READ ${script} text)
  string(APPEND entries "{\"${script}\", R\"appl(${text})appl\"},\n")
endforeach()
file(CONFIGURE OUTPUT sources.cpp @ONLY CONTENT [[
#include "stdlib/sources.hpp"
const std::vector<appl::stdlib::BuiltInSource>& appl::stdlib::built_in_sources() {
  static const std::vector<BuiltInSource> sources{@entries@};
  return sources;
}
]])
target_sources(appl_core PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/sources.cpp)
