mini_library(base base diag target)
mini_library(c_common c)
target_link_libraries(c_common PUBLIC base)

mini_library(floating floating)
target_link_libraries(floating PUBLIC base)

find_package(PkgConfig REQUIRED)
pkg_check_modules(COMPRESSION REQUIRED libdeflate libzstd)
mini_library(elf_common elf)
# These flags suit a static link as well as a dynamic one.
target_link_libraries(elf_common PUBLIC base ${COMPRESSION_LDFLAGS})

mini_library(x86_common x86)
target_link_libraries(x86_common PUBLIC base)

mini_library(aarch64_common aarch64)
target_link_libraries(aarch64_common PUBLIC base)

mini_library(riscv_common riscv)
target_link_libraries(riscv_common PUBLIC base dwarf_common)

mini_library(dwarf_common dwarf)
target_link_libraries(dwarf_common PUBLIC base)

mini_library(types_common types)
target_link_libraries(types_common PUBLIC c_common)
