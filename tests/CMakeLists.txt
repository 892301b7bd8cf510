find_package(Catch2 REQUIRED)

function(appl_test_program name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${name} ${sources})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(${name} PRIVATE APPL_ROOT="${PROJECT_SOURCE_DIR}"
                                             APPL_RENDERER=$<BOOL:${APPL_RENDERER}>)
  # Catch2's macros are slow to optimise, and the tests spend their time in the libraries.
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE Catch2::Catch2WithMain Threads::Threads fmt::fmt ${ARGN})
endfunction()

appl_test_program(appl_api_tests api appl::core appl::c $<$<BOOL:${APPL_RENDERER}>:appl::render>)
add_test(NAME api COMMAND appl_api_tests)

if(NOT APPL_WINDOW)
  return()
endif()

appl_test_program(appl_tests unit appl::core appl::lang appl::media appl::export appl_fuzz_targets)
add_test(NAME unit COMMAND appl_tests "~[scripts]~[collecting]")
add_test(NAME scripts COMMAND appl_tests "[scripts]")
add_test(NAME scripts_collecting_always COMMAND appl_tests "[collecting]")

appl_test_program(appl_crossing crossing appl::core appl::media appl::render)
# It compares pixels.
target_compile_options(appl_crossing PRIVATE -O1)
add_test(NAME crossing COMMAND appl_crossing)
set_tests_properties(crossing PROPERTIES PROCESSORS 2)

# These are built by test_installing, or only under other options. Naming them here tells clang-tidy how.
find_package(SDL2 REQUIRED)
file(GLOB sources ../examples/embed/*/*.cpp ../repl/window/no_window.cpp)
add_library(appl_only_linted OBJECT EXCLUDE_FROM_ALL ${sources})
set_target_properties(appl_only_linted PROPERTIES UNITY_BUILD OFF)
target_include_directories(appl_only_linted PRIVATE ../repl)
target_compile_definitions(appl_only_linted PRIVATE SCRIPTS="")
target_link_libraries(appl_only_linted PRIVATE appl::core SDL2::SDL2)

pkg_check_modules(appl_shaping REQUIRED IMPORTED_TARGET harfbuzz fribidi)
file(GLOB sources ../repl/web/engine/*.cpp ../repl/web/engine/flavours/*.cpp)
add_library(appl_web_linted OBJECT EXCLUDE_FROM_ALL ${sources})
set_source_files_properties(../repl/web/engine/flavours/player.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(appl_web_linted PRIVATE .. ../repl)
target_compile_options(appl_web_linted PRIVATE -Wno-unknown-attributes)
target_link_libraries(appl_web_linted PRIVATE appl::core PkgConfig::appl_shaping)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
file(GLOB programs CONFIGURE_DEPENDS end_to_end/test_*.py)
foreach(program IN LISTS programs)
  cmake_path(GET program STEM name)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${program})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT APPL=$<TARGET_FILE:appl> TIMEOUT 600)
endforeach()

# These two go over the scripts and the kinds of picture again, and take a fifth of the time.
set_tests_properties(scripts_collecting_always test_crossing_exports PROPERTIES LABELS thorough)
