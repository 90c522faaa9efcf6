mini_library(base base diag)
mini_library(c_common c)
target_link_libraries(c_common PUBLIC base)

mini_library(elf_common elf)
target_link_libraries(elf_common PUBLIC base)

mini_library(types_common types)
target_link_libraries(types_common PUBLIC c_common)
