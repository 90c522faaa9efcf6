// Linux on 32-bit x86, as the System V psABI for i386 has it. What surprises: inside a struct, a
// long long or a double needs only 4 bytes of alignment, and va_list is a plain pointer.
#include "lib/target/x86/i386.h"
#include "lib/target/shadow.h"

#include <elf.h>

#define TRIPLE "i686-linux-gnu"
#define DEBIAN_TRIPLE "i386-linux-gnu"

static const char *const aliases[] = {DEBIAN_TRIPLE,
                                      "i686-pc-linux-gnu",
                                      "i686-unknown-linux-gnu",
                                      "i386-pc-linux-gnu",
                                      "i686-redhat-linux",
                                      "i686-linux",
                                      NULL};

// Debian's cross package has all of its own. Its libc6-dev-i386 shares x86-64's headers.
static const char *const include_folders[] = {"/usr/local/include",
                                              "/usr/include/" DEBIAN_TRIPLE,
                                              "/usr/" TRIPLE "/include",
                                              "/usr/include/x86_64-linux-gnu",
                                              "/usr/include",
                                              NULL};

// Debian has three places for it. On Fedora it is in /usr/lib, which on Arch holds x86-64's.
static const char *const libc_folders[] = {"/usr/lib/" DEBIAN_TRIPLE, "/usr/lib32",
                                           "/usr/" TRIPLE "/lib", "/usr/lib", NULL};

// clang-format off
static const char *const library_folders[] = {
    "/usr/local/lib/" DEBIAN_TRIPLE, "/lib/" DEBIAN_TRIPLE, "/usr/lib/" DEBIAN_TRIPLE,
    "/usr/local/lib32",              "/lib32",              "/usr/lib32",
    "/usr/" TRIPLE "/lib",
    "/usr/local/lib",                "/lib",                "/usr/lib",
    NULL,
};
// clang-format on

static const char *const gcc_folders[] = {"/usr/lib/gcc/" TRIPLE, "/usr/lib/gcc-cross/" TRIPLE,
                                          NULL};

const Target i386_target = {
    .triple = TRIPLE,
    .aliases = aliases,
    .name = "i386",
    .architecture = ARCHITECTURE_I386,

    .shapes =
        {
            [C_CHAR] = {1, 1},
            [C_SHORT] = {2, 2},
            [C_INT] = {4, 4},
            [C_LONG] = {4, 4},
            [C_LONG_LONG] = {8, 4},
            [C_FLOAT] = {4, 4},
            [C_DOUBLE] = {8, 4},
            [C_LONG_DOUBLE] = {12, 4},
            [C_FLOAT128] = {16, 16},
            [C_DECIMAL32] = {4, 4},
            [C_DECIMAL64] = {8, 8},
            [C_DECIMAL128] = {16, 16},
            [C_POINTER] = {4, 4},
        },
    .size_type = {C_INT, .is_unsigned = true},
    .ptrdiff_type = {C_INT, .is_unsigned = false},
    .wchar_type = {C_LONG, .is_unsigned = false},
    .int64_type = {C_LONG_LONG, .is_unsigned = false},
    .long_double_format = LONG_DOUBLE_EXTENDED80,
    .char_is_signed = true,
    .largest_alignment = 16,
    .bit_int_unit = 4,

    .loader = "/lib/ld-linux.so.2",
    .shadow_offset = I386_SHADOW_OFFSET,
    .own_headers = "lib/mini/include",
    .include_folders = include_folders,
    .libc_folders = libc_folders,
    .library_folders = library_folders,
    .gcc_folders = gcc_folders,
    .debian_triple = DEBIAN_TRIPLE,
    .cross_root = "/usr/" TRIPLE "/",
    .libc_packages =
        "libc6-dev-i386 or libc6-dev-i386-cross (Debian, Ubuntu), glibc-devel.i686 (Fedora) or lib32-glibc (Arch)",
    .gnu_compiler_option = "-m32",
    .gnu_assembler_option = "--32",

    .emulation = "elf_i386",
    .elf_class = ELFCLASS32,
    .elf_machine = EM_386,
    .page_size = 4096,
    .tls_variant = TLS_BELOW_THREAD_POINTER,
};
