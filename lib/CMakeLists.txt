mini_library(base base diag)
mini_library(c_common c)
target_link_libraries(c_common PUBLIC base)

# Archives are preferred: loading a shared library is a large share of a small link's time.
find_library(ZLIB_LIBRARY NAMES libz.a z REQUIRED)
find_library(ZSTD_LIBRARY NAMES libzstd.a zstd REQUIRED)
mini_library(elf_common elf)
target_link_libraries(elf_common PUBLIC base "${ZLIB_LIBRARY}" "${ZSTD_LIBRARY}")

mini_library(types_common types)
target_link_libraries(types_common PUBLIC c_common)
