cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES CXX)

find_package(appl REQUIRED COMPONENTS core render media)
find_package(SDL2 REQUIRED)

add_executable(game main.cpp)
target_link_libraries(game PRIVATE appl::core appl::render appl::media SDL2::SDL2)
target_compile_definitions(game PRIVATE SCRIPTS="${PROJECT_SOURCE_DIR}")
