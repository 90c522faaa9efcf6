// Linux on 64-bit RISC-V, as its psABI has it for RV64GC and lp64d. A plain char is unsigned.
//
// The 32-bit target is for the simulators that courses use. It has an assembler and a linker, but
// no compiler and no C library.
#include "lib/target/riscv/riscv.h"
#include "lib/target/cross_folders.h"
#include "lib/target/shadow.h"

#include <elf.h>

#define TRIPLE "riscv64-linux-gnu"

static const char *const aliases[] = {"riscv64-unknown-linux-gnu", "riscv64-redhat-linux",
                                      "riscv64-linux", NULL};

const Target riscv64_target = {
    .triple = TRIPLE,
    .aliases = aliases,
    .name = "64-bit RISC-V",
    .architecture = ARCHITECTURE_RISCV64,

    .shapes = {LP64_SHAPES},
    .size_type = {C_LONG, .is_unsigned = true},
    .ptrdiff_type = {C_LONG, .is_unsigned = false},
    .wchar_type = {C_INT, .is_unsigned = false},
    .int64_type = {C_LONG, .is_unsigned = false},
    .long_double_format = LONG_DOUBLE_BINARY128,
    .va_list_form = VA_LIST_VOID_POINTER,
    .char_is_signed = false,
    .largest_alignment = 16,
    .bit_int_unit = 8,

    .loader = "/lib/ld-linux-riscv64-lp64d.so.1",
    .shadow_offset = RISC_SHADOW_OFFSET,
    .own_headers = "lib/mini/" TRIPLE "/include",
    NATIVE_OR_CROSS_FOLDERS(TRIPLE),
    .libc_packages = "libc6-dev-riscv64-cross (Debian, Ubuntu) or " TRIPLE "-glibc (Arch)",

    .emulation = "elf64lriscv",
    .elf_class = ELFCLASS64,
    .elf_machine = EM_RISCV,
    .page_size = 4096,
    .tls_variant = TLS_ABOVE_THREAD_POINTER,
};

static const char *const aliases32[] = {"riscv32-elf", "riscv32-none-elf", NULL};
static const char *const no_folders[] = {NULL};

const Target riscv32_target = {
    .triple = "riscv32-unknown-elf",
    .aliases = aliases32,
    .name = "32-bit RISC-V",
    .architecture = ARCHITECTURE_RISCV32,

    .shapes =
        {
            [C_CHAR] = {1, 1},
            [C_SHORT] = {2, 2},
            [C_INT] = {4, 4},
            [C_LONG] = {4, 4},
            [C_LONG_LONG] = {8, 8},
            [C_FLOAT] = {4, 4},
            [C_DOUBLE] = {8, 8},
            [C_LONG_DOUBLE] = {16, 16},
            [C_FLOAT128] = {16, 16},
            [C_POINTER] = {4, 4},
        },
    .size_type = {C_INT, .is_unsigned = true},
    .ptrdiff_type = {C_INT, .is_unsigned = false},
    .wchar_type = {C_INT, .is_unsigned = false},
    .int64_type = {C_LONG_LONG, .is_unsigned = false},
    .long_double_format = LONG_DOUBLE_BINARY128,
    .va_list_form = VA_LIST_VOID_POINTER,
    .largest_alignment = 16,

    .is_bare = true,
    .loader = "/lib/ld-linux-riscv32-ilp32d.so.1",
    .own_headers = "lib/mini/" TRIPLE "/include",
    .include_folders = no_folders,
    .libc_folders = no_folders,
    .library_folders = no_folders,
    .gcc_folders = no_folders,

    .emulation = "elf32lriscv",
    .elf_class = ELFCLASS32,
    .elf_machine = EM_RISCV,
    .page_size = 4096,
    .tls_variant = TLS_ABOVE_THREAD_POINTER,
};
