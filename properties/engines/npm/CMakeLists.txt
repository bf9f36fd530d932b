tickcheck_harness_library(tickcheck_engine_npm)
target_link_libraries(tickcheck_engine_npm PUBLIC tickcheck_model PRIVATE tickcheck_engine_process tickcheck_report)

# The program finds the adapters relative to itself. From there, Node looks upward and finds build/node_modules.
file(GLOB scripts CONFIGURE_DEPENDS *.mjs)
set(folder ${PROJECT_BINARY_DIR}/share/tickcheck/engines)
add_custom_command(OUTPUT ${folder}/copied
                   COMMAND ${CMAKE_COMMAND} -E copy_if_different ${scripts} ${folder}
                   COMMAND ${CMAKE_COMMAND} -E touch ${folder}/copied
                   DEPENDS ${scripts} COMMENT "Copying the JavaScript adapters" VERBATIM)
add_custom_target(tickcheck_npm_adapters DEPENDS ${folder}/copied)
add_dependencies(tickcheck_engine_npm tickcheck_npm_adapters)
