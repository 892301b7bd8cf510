find_package(CLI11 2 REQUIRED)
pkg_check_modules(sdl REQUIRED IMPORTED_TARGET sdl2)
pkg_check_modules(edit REQUIRED IMPORTED_TARGET libedit)

# It is given only the public headers, which proves that they are enough.
file(GLOB sources CONFIGURE_DEPENDS *.cpp commands/*.cpp console/*.cpp take/*.cpp window/*.cpp)
add_executable(appl ${sources})
target_include_directories(appl PRIVATE .)
target_compile_definitions(appl PRIVATE APPL_VERSION="${PROJECT_VERSION}")
target_link_libraries(appl PRIVATE appl::core appl::media appl::export CLI11::CLI11 PkgConfig::sdl
                                   PkgConfig::edit fmt::fmt Threads::Threads)
