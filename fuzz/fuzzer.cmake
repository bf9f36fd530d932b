# For the code under test alone: in the harness, coverage would cost speed and add noise. The sanitizers' runtime takes
# these calls in a program without libFuzzer, so one build serves both the tests and the fuzzer.
function(tickcheck_report_edges target)
  target_compile_options(${target} PRIVATE
                         -fsanitize-coverage=$<IF:$<CXX_COMPILER_ID:GNU>,trace-pc,inline-8bit-counters$<COMMA>pc-table>)
endfunction()

# Edges, and the operands of comparisons, which the mutator then tries.
function(tickcheck_report_coverage target)
  tickcheck_report_edges(${target})
  target_compile_options(${target} PRIVATE -fsanitize-coverage=trace-cmp)
endfunction()

# Makes a fuzzer of a program whose main calls run_fuzzer. It needs clang.
function(tickcheck_link_fuzzer target)
  execute_process(
    COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libclang_rt.fuzzer_no_main-${CMAKE_SYSTEM_PROCESSOR}.a
    OUTPUT_VARIABLE libfuzzer OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(${target} PRIVATE ${sanitizers} -gline-tables-only -fno-omit-frame-pointer)
  target_link_options(${target} PRIVATE ${sanitizers})
  target_link_libraries(${target} PRIVATE tickcheck::fuzz_driver ${libfuzzer})
endfunction()
