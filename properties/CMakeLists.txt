find_package(fmt REQUIRED)

add_subdirectory(model)
add_subdirectory(engines/textbook)
add_subdirectory(engines/box2d)
add_subdirectory(engines/reference)
