mini_library(readelf .)
target_link_libraries(readelf PUBLIC binutils_common)
mini_tool(readelf SOURCES main.c LIBRARIES readelf PLAIN_NAMES readelf)
