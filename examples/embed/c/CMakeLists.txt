cmake_minimum_required(VERSION 3.22)
project(dial LANGUAGES C)

find_package(appl REQUIRED COMPONENTS c)

add_executable(dial main.c)
target_link_libraries(dial PRIVATE appl::c)
