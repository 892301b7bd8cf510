cmake_minimum_required(VERSION 3.22)
project(appl VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "A language for animation, after Ronald Baecker's design of 1969")

include(CMakeDependentOption)
include(GNUInstallDirs)
option(APPL_RENDERER "Build drawing, text and export, which need Cairo and Pango" ON)
cmake_dependent_option(APPL_PROGRAM "Build the appl program" ${PROJECT_IS_TOP_LEVEL} APPL_RENDERER OFF)
cmake_dependent_option(APPL_WINDOW "Give the program a window, which needs SDL2" ON APPL_PROGRAM OFF)
option(APPL_INSTALL "Add the rules for installing" ${PROJECT_IS_TOP_LEVEL})
option(APPL_TESTS "Build the tests" OFF)
option(APPL_FUZZ "Build the fuzzer, which needs Clang" OFF)
option(APPL_STRICT "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ${PROJECT_IS_TOP_LEVEL})
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# Most of a file's time goes on its headers, so files are compiled in batches.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
if(NOT DEFINED CMAKE_UNITY_BUILD_BATCH_SIZE)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 64)
endif()
# So that what is installed still finds libraries that are outside the system's folders.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# Fused multiply-adds would make pixels depend on where the compiler chose to use them.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wpedantic $<$<BOOL:${APPL_STRICT}>:-Werror>)
# So that code which may end up in a shared library is inlined as freely as any.
add_compile_options(-fno-semantic-interposition -fvisibility-inlines-hidden)
# Designated initialisers name only the fields that differ from their defaults.
add_compile_options(-Wno-missing-field-initializers)
# GCC 12 sees overlaps that are not there when it inlines std::string concatenation.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
# GCC 13 and 14 suspect any reference from a call with a temporary argument, and Boost's coroutines.
add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-Wno-dangling-reference;-Wno-maybe-uninitialized>")
# In a batch, GCC takes each source file for a header that others might include.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

find_package(Boost 1.74 REQUIRED COMPONENTS context NO_MODULE)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt 8 REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
pkg_check_modules(appl_hash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(appl_deflate REQUIRED IMPORTED_TARGET libdeflate)
find_path(APPL_CLIPPER_HEADERS polyclipping/clipper.hpp REQUIRED)

# One layer: a static library of every .cpp file in some folders. Those that link it need what it names
# as PUBLIC and PRIVATE, but not the libraries that are only HEADERS.
function(appl_layer name)
  cmake_parse_arguments(LAYER "" "" "FOLDERS;PUBLIC;PRIVATE;HEADERS" ${ARGN})
  list(TRANSFORM LAYER_FOLDERS APPEND "/*.cpp")
  list(TRANSFORM LAYER_HEADERS REPLACE ".+" "$<BUILD_INTERFACE:\\0>")
  file(GLOB sources CONFIGURE_DEPENDS ${LAYER_FOLDERS})
  add_library(appl_${name} STATIC ${sources})
  appl_library(${name})
  target_compile_features(appl_${name} PUBLIC cxx_std_20)
  target_link_libraries(appl_${name} PUBLIC ${LAYER_PUBLIC} PRIVATE fmt::fmt ${LAYER_PRIVATE} ${LAYER_HEADERS})
endfunction()

# Outside the inner loops, these passes of GCC take a fifth of the build's time and gain nothing.
function(appl_compile_briskly)
  foreach(target IN LISTS ARGN)
    if(TARGET ${target} AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_BUILD_TYPE STREQUAL Release)
      target_compile_options(${target} PRIVATE -fno-inline-functions -fno-schedule-insns2 -fno-tree-pre -fno-gcse
                                               -fno-ipa-icf -fno-ipa-sra --param=ggc-min-heapsize=700000)
    endif()
  endforeach()
endfunction()

function(appl_library name)
  add_library(appl::${name} ALIAS appl_${name})
  set_target_properties(appl_${name} PROPERTIES EXPORT_NAME ${name})
  target_include_directories(appl_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/runtime/include>
                                                 $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
                                          PRIVATE ${PROJECT_SOURCE_DIR})
endfunction()

add_subdirectory(lang)
add_subdirectory(runtime)
add_subdirectory(stdlib)
if(APPL_PROGRAM)
  add_subdirectory(repl)
endif()
appl_compile_briskly(appl_lang appl_files appl_runtime appl_media appl_export appl_core appl)
if(APPL_INSTALL)
  include(runtime/package/install.cmake)
endif()
if(APPL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(APPL_TESTS OR APPL_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
