mini_library(cc1 .)
target_link_libraries(cc1 PUBLIC aarch64_common c_common dwarf_common floating riscv_common types_common)
# Small structs are passed about by value. Packing their fields into vectors makes the processor wait
# for the stores that have just written them.
target_compile_options(cc1 PUBLIC -fno-tree-slp-vectorize)
mini_tool(cc1 SOURCES main.c LIBRARIES cc1)

# The fields of the IR's records, and a digest of the sources. It is made now too, for .ci/lint.
set(fields "${PROJECT_BINARY_DIR}/generated/cc1/lto/fields.h")
set(list_fields "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DOUTPUT=${fields}"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/lto/list_fields.cmake")
file(GLOB_RECURSE digested CONFIGURE_DEPENDS *.[ch] *.def ../lib/*.[ch] ../lib/*.def)
execute_process(COMMAND ${list_fields})
add_custom_command(OUTPUT "${fields}" COMMAND ${list_fields}
                   DEPENDS lto/list_fields.cmake ${digested} VERBATIM)
target_sources(cc1 PRIVATE "${fields}")
target_include_directories(cc1 PRIVATE "${PROJECT_BINARY_DIR}/generated")
