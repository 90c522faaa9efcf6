# zlib's archive is preferred: loading a shared library is a large share of a small link's time.
find_library(LD_ZLIB NAMES libz.a z REQUIRED)
find_library(LD_IBERTY iberty REQUIRED)

mini_library(ld .)
target_link_libraries(ld PUBLIC elf_common base "${LD_ZLIB}" "${LD_IBERTY}")
mini_tool(ld SOURCES main.c LIBRARIES ld PLAIN_NAMES ld)
