# A game that links the reference, and sets no flag of its own.
cmake_minimum_required(VERSION 3.25)
project(game CXX)
enable_testing()

include(../tickcheck.cmake)
get_tickcheck()

add_executable(game ../../../reference/examples/smallest.cpp)
target_link_libraries(game PRIVATE tickcheck::reference)
