# The engine as WebAssembly. `./dev web` builds this with Emscripten, apart from the rest.
cmake_minimum_required(VERSION 3.25)
project(appl_web LANGUAGES C CXX)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../..)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 48)

# The map keeps this machine's paths out of every page.
add_compile_options(-fwasm-exceptions -msimd128 -ffp-contract=off -DNDEBUG -ffile-prefix-map=${root}=
                    -ffile-prefix-map=${APPL_SOURCES}=)
set(APPL_LINK_LEVEL -Os CACHE STRING "-O1 links sooner, and makes a larger engine")
include(libraries.cmake)

# What is run in every frame is built for speed, and the rest for size.
function(layer name level)
  cmake_parse_arguments(ITS "" "" "FILES;BUT" ${ARGN})
  list(TRANSFORM ITS_FILES REPLACE ".+" "${root}/\\0.cpp")
  file(GLOB files CONFIGURE_DEPENDS ${ITS_FILES})
  foreach(unwanted IN LISTS ITS_BUT)
    list(FILTER files EXCLUDE REGEX "/${unwanted}[.]cpp$")
  endforeach()
  add_library(${name} OBJECT ${files})
  target_compile_options(${name} PRIVATE ${level} -include ${PROJECT_SOURCE_DIR}/like_native.hpp -Wno-deprecated)
  # A browser makes a call out of each instruction that copies memory, which is slow for a few bytes.
  target_compile_options(${name} PRIVATE -mno-bulk-memory -mno-bulk-memory-opt)
  target_compile_definitions(${name} PRIVATE FMT_HEADER_ONLY BOOST_NO_CXX98_FUNCTION_BASE)
  target_include_directories(${name} PRIVATE ${root} ${root}/runtime/include ${root}/repl)
  target_link_libraries(${name} PUBLIC box2d cairo expat fribidi giflib harfbuzz highway lcms2 libdeflate libglu
                        libjpeg-turbo libpng1.6 libpolyclipping libwebp tinygltf tinyobjloader utf8proc xxhash)
endfunction()

layer(lang -Oz FILES lang/*/*)
layer(frame -Os FILES runtime/frame/*)
layer(machine -O2 FILES runtime/values/* runtime/picture/* runtime/vm/* runtime/agenda/* BUT coroutine interpreter)
layer(interpreter -O2 FILES runtime/vm/interpreter)
layer(serving -Oz FILES runtime/input/* runtime/saving/* runtime/engine/* runtime/host/files/* stdlib/*
      stdlib/formats/* stdlib/manual/* stdlib/study/* BUT child_process)
set(seldom stdlib/prelude/data stdlib/prelude/film stdlib/prelude/theme stdlib/modules/genesys)
set(often stdlib/prelude/aggregates stdlib/prelude/maths stdlib/modules/constraints stdlib/modules/figures
    stdlib/modules/flocks stdlib/modules/particles stdlib/modules/physics stdlib/modules/raster)
list(JOIN seldom | seldom_pattern)
list(JOIN often | often_pattern)
list(TRANSFORM seldom APPEND /*)
list(TRANSFORM often APPEND /*)
layer(reading -Oz FILES ${seldom} stdlib/modules/space/gltf* stdlib/modules/space/obj* stdlib/modules/space/stl)
layer(simulating -O2 FILES ${often})
layer(words -Os FILES stdlib/natives/* stdlib/prelude/*/* stdlib/modules/*/*
      BUT "(${seldom_pattern}|${often_pattern})/.*" "space/(gltf|obj|stl).*")

# A one-file page has no help to give, so its library has no comments.
include(${root}/stdlib/sources.cmake)
file(READ ${CMAKE_CURRENT_BINARY_DIR}/sources.cpp studio_sources)
string(REGEX REPLACE "\n *//[^\n]*" "\n" player_sources "${studio_sources}")
layer(render -O2 FILES runtime/render/* runtime/render/*/* BUT pdf lanes)
target_compile_definitions(render PRIVATE HWY_COMPILE_ONLY_STATIC)
# Highway 1.0 has no doubles in WebAssembly, so there it writes plain loops, which the compiler widens.
layer(shading -O3 FILES runtime/render/shading/lanes)
target_compile_definitions(shading PRIVATE HWY_COMPILE_ONLY_EMU128)
layer(media -Oz FILES runtime/host/media/animations runtime/host/media/colour_profile runtime/host/media/image*
      runtime/host/media/inlays runtime/host/media/overlaps runtime/host/media/trimmings runtime/host/media/svg/*
      runtime/host/media/tex/guessing runtime/host/media/tex/plain_tex)
set_target_properties(render PROPERTIES UNITY_BUILD_BATCH_SIZE 4)
layer(showing -Oz FILES repl/web/engine/* repl/page/* repl/replay/* repl/late_changes repl/window/devices repl/window/transport
      BUT installed film_requests)
target_compile_definitions(showing PRIVATE APPL_LIBRARY_DIGEST="${APPL_LIBRARY_DIGEST}")
layer(pixels -O2 FILES repl/web/engine/film_requests)
file(WRITE ${PROJECT_BINARY_DIR}/library_digest ${APPL_LIBRARY_DIGEST})

# The linker leaves out whatever a flavour does not reach. There is no JavaScript but our own.
foreach(flavour player studio)
  layer(${flavour}_only -Oz FILES repl/web/engine/flavours/${flavour})
  file(CONFIGURE OUTPUT ${flavour}_sources.cpp CONTENT "@${flavour}_sources@" @ONLY)
  target_sources(${flavour}_only PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${flavour}_sources.cpp)
  add_executable(${flavour})
  set_target_properties(${flavour} PROPERTIES SUFFIX .wasm)
  target_link_libraries(${flavour} ${flavour}_only lang frame machine interpreter serving reading simulating words render shading media
                        showing pixels)
  target_link_options(${flavour} PRIVATE ${APPL_LINK_LEVEL} -fwasm-exceptions -msimd128 --no-entry -sSTANDALONE_WASM
                      -sSTACK_SIZE=8MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -Wno-version-check)
endforeach()
