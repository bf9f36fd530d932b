tickcheck_harness_library(tickcheck_starters)
tickcheck_embed_files(tickcheck_starters starter_text ${CMAKE_CURRENT_SOURCE_DIR}
                      tickcheck_adapter.py tickcheck_adapter.mjs TickcheckAdapter.cs)
