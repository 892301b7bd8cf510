# A library, so that it can be fuzzed without the program. It is given only the public headers.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(appl_lsp STATIC ${sources})
target_include_directories(appl_lsp PUBLIC ..)
target_compile_options(appl_lsp PRIVATE $<$<CONFIG:Release>:-O1>)
target_compile_definitions(appl_lsp PRIVATE APPL_VERSION="${PROJECT_VERSION}")
target_link_libraries(appl_lsp PUBLIC appl::core fmt::fmt nlohmann_json::nlohmann_json)
