cmake_minimum_required(VERSION 3.25)
project(threaded_town LANGUAGES CXX)

add_subdirectory(../../.. tickcheck)
add_executable(threaded_town threaded_town.cpp)
target_include_directories(threaded_town PRIVATE ../..)
target_link_libraries(threaded_town PRIVATE tickcheck::reference)
