if(NOT APPL_PROGRAM)
  return()
endif()

# The unit tests use these too, for their properties and to try old findings again.
add_library(appl_fuzz_targets STATIC targets.cpp programs.cpp calls.cpp editing.cpp media.cpp shaders.cpp)
target_include_directories(appl_fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(appl_fuzz_targets PRIVATE appl_lsp appl_page appl::core appl::runtime appl::lang appl::media
                                                appl::render fmt::fmt)
# Only the fuzzer needs them to be quick.
target_compile_options(appl_fuzz_targets PRIVATE $<$<CONFIG:Release>:-O0>)

add_executable(appl_fuzz EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(appl_fuzz PRIVATE appl_fuzz_targets)
target_link_options(appl_fuzz PRIVATE -fsanitize=fuzzer)
