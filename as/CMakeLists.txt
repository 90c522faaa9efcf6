find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBELF REQUIRED IMPORTED_TARGET libelf)

mini_library(as .)
target_link_libraries(as PUBLIC base c_common elf_common PkgConfig::LIBELF)
mini_tool(as SOURCES main.c LIBRARIES as PLAIN_NAMES as)
