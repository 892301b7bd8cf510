find_package(nlohmann_json 3 REQUIRED)
find_path(APPL_BOX2D_HEADERS box2d/b2_world.h REQUIRED)
appl_layer(core FOLDERS . native data motion engine console database tools PUBLIC appl::frame appl::files
           PRIVATE appl::runtime appl::lang polyclipping box2d HEADERS nlohmann_json::nlohmann_json Eigen3::Eigen)
target_include_directories(appl_core SYSTEM PRIVATE ${APPL_CLIPPER_HEADERS} ${APPL_BOX2D_HEADERS})

# The .appl and help files become string literals, so the program needs no files beside it.
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} 
     prelude/*.appl modules/*.appl modules/*/*.appl help/*.txt)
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
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/sources.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The C API. It holds all that it needs of the layers, and exports only appl_*.
file(GLOB sources CONFIGURE_DEPENDS c/*.cpp)
add_library(appl_c SHARED ${sources})
appl_library(c)
set_target_properties(appl_c PROPERTIES OUTPUT_NAME appl VERSION ${PROJECT_VERSION} SOVERSION 0
                                        LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/c/exports.map)
target_compile_definitions(appl_c PRIVATE APPL_VERSION="${PROJECT_VERSION}"
                                          APPL_RENDERER=$<BOOL:${APPL_RENDERER}>)
target_link_libraries(appl_c PRIVATE appl::core "$<$<BOOL:${APPL_RENDERER}>:appl::render;appl::media>")
target_link_options(appl_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/c/exports.map)
if(NOT PROJECT_IS_TOP_LEVEL AND NOT APPL_INSTALL)
  set_target_properties(appl_c PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
