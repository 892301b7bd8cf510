find_path(APPL_BOX2D_HEADERS box2d/b2_world.h REQUIRED)
pkg_check_modules(appl_meshes REQUIRED IMPORTED_TARGET glu tinygltf tinyobjloader)
appl_layer(core FOLDERS . formats natives prelude/* modules/* manual study PUBLIC appl::frame appl::files
           PRIVATE appl::runtime appl::lang polyclipping box2d PkgConfig::appl_meshes
           HEADERS nlohmann_json::nlohmann_json Eigen3::Eigen)
target_include_directories(appl_core SYSTEM PRIVATE ${APPL_CLIPPER_HEADERS} ${APPL_BOX2D_HEADERS})

include(sources.cmake)
target_sources(appl_core PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/sources.cpp)
