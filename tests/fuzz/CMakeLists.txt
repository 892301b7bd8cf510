if(NOT APPL_RENDERER)
  return()
endif()

# The unit tests use these too, for their properties and to try old findings again.
add_library(appl_fuzz_targets STATIC targets.cpp programs.cpp calls.cpp)
target_include_directories(appl_fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(appl_fuzz_targets PRIVATE appl::core appl::runtime appl::lang appl::media appl::render fmt::fmt)

add_executable(appl_fuzz EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(appl_fuzz PRIVATE appl_fuzz_targets)
target_link_options(appl_fuzz PRIVATE -fsanitize=fuzzer)
