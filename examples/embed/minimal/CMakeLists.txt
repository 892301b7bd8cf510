cmake_minimum_required(VERSION 3.22)
project(minimal LANGUAGES CXX)

find_package(appl REQUIRED COMPONENTS core)

add_executable(minimal main.cpp)
target_link_libraries(minimal PRIVATE appl::core)
