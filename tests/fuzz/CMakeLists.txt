# A build of mini, under the sanitisers, in which each tool is also a libFuzzer target. It is a
# project of its own, which tests/fuzz/run configures with clang.
cmake_minimum_required(VERSION 3.18)
project(mini-fuzz LANGUAGES C)

set(MINI_SANITIZE ON CACHE BOOL "")
set(CMAKE_BUILD_TYPE Debug)
add_compile_options(-O1 -fsanitize-coverage=inline-8bit-counters,pc-table)
add_compile_definitions(_Thread_local=) # so that state.ld finds these variables too
add_subdirectory(../.. mini EXCLUDE_FROM_ALL)

execute_process(
  COMMAND "${CMAKE_C_COMPILER}" -print-file-name=libclang_rt.fuzzer_no_main-x86_64.a
  OUTPUT_VARIABLE libfuzzer OUTPUT_STRIP_TRAILING_WHITESPACE)

add_library(harness OBJECT harness.c mutate.c worker.c)
target_compile_definitions(harness PRIVATE _GNU_SOURCE)
target_compile_options(harness PRIVATE -Wall -Wextra -fno-sanitize-coverage=inline-8bit-counters,pc-table)
target_link_libraries(harness PUBLIC "${libfuzzer}" stdc++ m)
target_link_options(harness PUBLIC LINKER:--wrap=main,--wrap=exit,--wrap=atexit,--wrap=sched_getaffinity
                    "LINKER:-T,${PROJECT_SOURCE_DIR}/state.ld")

get_property(tools GLOBAL PROPERTY MINI_TOOLS)
foreach(tool IN LISTS tools)
  target_link_libraries(${tool} PRIVATE harness)
endforeach()
