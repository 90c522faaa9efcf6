mini_library(cc1 .)
target_link_libraries(cc1 PUBLIC c_common dwarf_common floating types_common)
mini_tool(cc1 SOURCES main.c LIBRARIES cc1)
