find_package(Catch2 2 REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

file(GLOB sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(appl_tests ${sources})
target_include_directories(appl_tests PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(appl_tests PRIVATE APPL_ROOT="${PROJECT_SOURCE_DIR}")
# Catch2's macros are slow to optimise, and the tests spend their time in the libraries.
target_compile_options(appl_tests PRIVATE -O0)
target_link_libraries(appl_tests PRIVATE appl::core appl::lang appl::media appl::export
                                         Catch2::Catch2WithMain fmt::fmt)

add_test(NAME unit COMMAND appl_tests "~[scripts]~[collecting]")
add_test(NAME scripts COMMAND appl_tests "[scripts]")
add_test(NAME scripts_collecting_always COMMAND appl_tests "[collecting]")

file(GLOB programs CONFIGURE_DEPENDS end_to_end/test_*.py)
foreach(program IN LISTS programs)
  cmake_path(GET program STEM name)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${program})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT APPL=$<TARGET_FILE:appl> TIMEOUT 300)
endforeach()
