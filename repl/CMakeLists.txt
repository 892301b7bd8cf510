find_package(CLI11 2 REQUIRED)
pkg_check_modules(appl_edit REQUIRED IMPORTED_TARGET libedit)

file(GLOB sources CONFIGURE_DEPENDS *.cpp commands/*.cpp conversation/*.cpp replay/*.cpp window/*.cpp)
if(APPL_WINDOW)
  pkg_check_modules(appl_sdl REQUIRED IMPORTED_TARGET sdl2)
  list(FILTER sources EXCLUDE REGEX "/no_window\\.cpp$")
else()
  list(FILTER sources EXCLUDE REGEX "/(window|speaker)\\.cpp$")
endif()

# What makes a page. The playground's engine is built from the same files.
pkg_check_modules(appl_page REQUIRED IMPORTED_TARGET harfbuzz-subset pangocairo libturbojpeg libdeflate)
file(GLOB page_sources CONFIGURE_DEPENDS page/*.cpp)
add_library(appl_page STATIC ${page_sources})
target_include_directories(appl_page PRIVATE . ${PROJECT_SOURCE_DIR})
target_compile_options(appl_page PRIVATE $<$<CONFIG:Release>:-O1>)
target_compile_definitions(appl_page PRIVATE APPL_LIBRARY_DIGEST="${APPL_LIBRARY_DIGEST}")
target_link_libraries(appl_page PRIVATE appl::core appl::media appl::export fmt::fmt PkgConfig::appl_page
                                        nlohmann_json::nlohmann_json)

add_subdirectory(lsp)

# It is given only the public headers, which proves that they are enough.
add_executable(appl ${sources})
# CLI11 is slow to optimise, and runs once.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O0>)
# The program only directs the libraries, so it is quicker to build and no slower to run.
target_compile_options(appl PRIVATE $<$<CONFIG:Release>:-O1>)
target_include_directories(appl PRIVATE .)
target_compile_definitions(appl PRIVATE APPL_VERSION="${PROJECT_VERSION}")
target_link_libraries(appl PRIVATE appl_page appl_lsp appl::core appl::media appl::export CLI11::CLI11 PkgConfig::appl_edit
                                   $<$<BOOL:${APPL_WINDOW}>:PkgConfig::appl_sdl> fmt::fmt Threads::Threads
                                   nlohmann_json::nlohmann_json)
include(same_maths.cmake)
