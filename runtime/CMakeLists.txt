appl_layer(frame FOLDERS frame PRIVATE PkgConfig::appl_hash)
appl_layer(files FOLDERS host/files PUBLIC Threads::Threads)
appl_layer(runtime FOLDERS values picture input vm agenda saving engine PUBLIC appl::frame appl::files
           PRIVATE appl::lang Boost::context PkgConfig::appl_deflate HEADERS nlohmann_json::nlohmann_json Eigen3::Eigen)
# In a batch, what is inlined in the inner loop would depend on its neighbours.
set_source_files_properties(vm/interpreter.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS
                            "$<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:-finline-functions;-fschedule-insns2;-ftree-pre;-fipa-sra>")

# These loop over the corners of every facet of a terrain, or the pixels of a plate.
set_source_files_properties(frame/deep.cpp frame/land.cpp frame/subdivision.cpp PROPERTIES COMPILE_OPTIONS
                            "$<$<CONFIG:Release>:-O3;-fno-trapping-math>")

# The C API. It holds all that it needs of the layers, and exports only appl_*.
file(GLOB sources CONFIGURE_DEPENDS engine/c/*.cpp)
add_library(appl_c SHARED ${sources})
appl_library(c)
set_target_properties(appl_c PROPERTIES OUTPUT_NAME appl VERSION ${PROJECT_VERSION} SOVERSION 0
                                        LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/engine/c/exports.map)
target_compile_definitions(appl_c PRIVATE APPL_VERSION="${PROJECT_VERSION}"
                                          APPL_RENDERER=$<BOOL:${APPL_RENDERER}>)
target_link_libraries(appl_c PRIVATE appl::core "$<$<BOOL:${APPL_RENDERER}>:appl::render;appl::media>")
target_link_options(appl_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/engine/c/exports.map)
if(NOT PROJECT_IS_TOP_LEVEL AND NOT APPL_INSTALL)
  set_target_properties(appl_c PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(NOT APPL_RENDERER)
  return()
endif()

pkg_check_modules(appl_cairo REQUIRED IMPORTED_TARGET cairo pixman-1>=0.38)
pkg_check_modules(appl_pango REQUIRED IMPORTED_TARGET pangocairo>=1.50 pangofc)
pkg_check_modules(appl_readers REQUIRED IMPORTED_TARGET expat fontconfig lcms2 libpng libturbojpeg libwebpdemux)
pkg_check_modules(appl_highway REQUIRED IMPORTED_TARGET libhwy)
find_package(GIF 5 REQUIRED)

appl_layer(media FOLDERS host/media host/media/svg host/media/tex PUBLIC appl::frame appl::files
           PRIVATE appl::lang appl::render PkgConfig::appl_pango PkgConfig::appl_readers PkgConfig::appl_deflate
           GIF::GIF polyclipping)
target_include_directories(appl_media SYSTEM PRIVATE ${APPL_CLIPPER_HEADERS})
appl_layer(render FOLDERS render render/shading render/space PUBLIC appl::frame PRIVATE PkgConfig::appl_cairo PkgConfig::appl_highway)
appl_layer(export FOLDERS export export/png export/vector PUBLIC appl::render appl::files
           PRIVATE PkgConfig::appl_deflate PkgConfig::appl_readers GIF::GIF)

# The fast paths keep vectors in structs, which those of no fixed size cannot be.
target_compile_definitions(appl_render PRIVATE
                           "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

# Highway includes each of these once for each instruction set, so they cannot join a batch.
set_source_files_properties(render/blend_modes.cpp render/circles.cpp render/effects.cpp render/fills.cpp render/layers.cpp render/strokes.cpp
                            render/space/covering.cpp render/space/ground_kernels.cpp render/space/lighting.cpp
                            render/space/resampling.cpp render/shading/lanes.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

set_source_files_properties(render/shading/lanes.cpp PROPERTIES COMPILE_OPTIONS
                            "$<$<CONFIG:Release>:-O3;-fno-trapping-math>")

# These loop over every pixel, and gain from the vectoriser.
set_source_files_properties(render/draw.cpp render/effects.cpp render/plates.cpp render/shading/shading.cpp
                            render/space/card_images.cpp export/pixel_formats.cpp export/png/png.cpp
                            PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)

# Under the sanitizers, optimising this file takes Clang far longer than all the rest. Highway converts
# whatever is in a lane, though the file discards the results that are out of range.
if(APPL_FUZZ)
  set_source_files_properties(render/shading/lanes.cpp PROPERTIES COMPILE_OPTIONS "-O0;-fno-sanitize=float-cast-overflow"
                              COMPILE_DEFINITIONS HWY_COMPILE_ONLY_EMU128)
endif()
