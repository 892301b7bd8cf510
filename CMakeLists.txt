cmake_minimum_required(VERSION 3.22)
project(appl VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "A language for animation, after Ronald Baecker's design of 1969")

option(APPL_TESTS "Build the tests" OFF)
option(APPL_STRICT "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# Fused multiply-adds would make pixels depend on where the compiler chose to use them.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wpedantic $<$<BOOL:${APPL_STRICT}>:-Werror>)
# Designated initialisers name only the fields that differ from their defaults.
add_compile_options(-Wno-missing-field-initializers)
# GCC 12 sees overlaps that are not there when it inlines std::string concatenation.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)

find_package(Boost 1.74 REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(fmt 9 REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# One layer: a static library of every .cpp file in some folders.
function(appl_layer name)
  cmake_parse_arguments(LAYER "" "" "FOLDERS;PUBLIC;PRIVATE" ${ARGN})
  list(TRANSFORM LAYER_FOLDERS APPEND "/*.cpp")
  file(GLOB sources CONFIGURE_DEPENDS ${LAYER_FOLDERS})
  add_library(appl_${name} STATIC ${sources})
  add_library(appl::${name} ALIAS appl_${name})
  target_include_directories(appl_${name} PUBLIC ${PROJECT_SOURCE_DIR}/runtime/include
                                          PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(appl_${name} PUBLIC ${LAYER_PUBLIC} PRIVATE fmt::fmt ${LAYER_PRIVATE})
endfunction()

add_subdirectory(lang)
add_subdirectory(runtime)
add_subdirectory(stdlib)
add_subdirectory(repl)

if(APPL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
