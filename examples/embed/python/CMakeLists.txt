cmake_minimum_required(VERSION 3.22)
project(spiral LANGUAGES C)

find_package(appl REQUIRED COMPONENTS c)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

# There is nothing to compile. This only tells the script where the library is.
add_custom_target(run Python3::Interpreter ${PROJECT_SOURCE_DIR}/spiral.py $<TARGET_FILE:appl::c> VERBATIM)
