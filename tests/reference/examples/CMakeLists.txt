if(NOT TARGET smallest_loop)
  return()
endif()

add_test(NAME Examples.TheSmallestLoopEndsWithTheBallOnTheFloor COMMAND smallest_loop)
set_tests_properties(Examples.TheSmallestLoopEndsWithTheBallOnTheFloor
                     PROPERTIES PASS_REGULAR_EXPRESSION "y = 192\\.0\n$" TIMEOUT 60)

# The C++ blocks of docs/game.md, in order, are the body of one test. Their includes go before it.
set(page ${PROJECT_SOURCE_DIR}/docs/game.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} text)
string(REGEX REPLACE "```cpp\n([^`]*)```" "<code>\\1</code>" text "${text}")
string(REPLACE "`" "" text "${text}")
string(REGEX REPLACE "</?code>" "`" text "`${text}`")
string(REGEX REPLACE "`[^`]*`" "" code "${text}")
string(REGEX MATCHALL "#include [^\n]*\n" includes "${code}")
string(REGEX REPLACE "#include [^\n]*\n" "" code "${code}")
list(JOIN includes "" includes)
file(CONFIGURE OUTPUT manual_includes.inc CONTENT "@includes@" @ONLY)
file(CONFIGURE OUTPUT manual_code.inc CONTENT "@code@" @ONLY)

tickcheck_tests(example_tests FOLDERS . USES recording)
target_link_libraries(example_tests PRIVATE platformer_rules)
target_include_directories(example_tests PRIVATE ${PROJECT_SOURCE_DIR}/reference/examples ${CMAKE_CURRENT_BINARY_DIR})
