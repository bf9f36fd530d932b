# A project that tests its own engine.
cmake_minimum_required(VERSION 3.25)
project(engine CXX)
enable_testing()

include(../tickcheck.cmake)
set(TICKCHECK_HARNESS ON)
get_tickcheck(COMPONENTS harness)

tickcheck_add_engine(boxes SOURCES boxes.cpp)
