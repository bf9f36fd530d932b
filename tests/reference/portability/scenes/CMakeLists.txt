cmake_minimum_required(VERSION 3.25)
project(scenes LANGUAGES CXX)

add_subdirectory(../../../.. tickcheck)
add_executable(scenes scenes.cpp)
target_link_libraries(scenes PRIVATE tickcheck::reference)
