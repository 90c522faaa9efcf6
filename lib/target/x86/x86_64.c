// Linux on x86-64, as the System V psABI for AMD64 has it.
#include "lib/target/x86/x86_64.h"
#include "lib/target/shadow.h"

#include <elf.h>

#define TRIPLE "x86_64-linux-gnu"

static const char *const aliases[] = {"x86_64-pc-linux-gnu",
                                      "x86_64-unknown-linux-gnu",
                                      "x86_64-redhat-linux",
                                      "x86_64-suse-linux",
                                      "x86_64-linux",
                                      "amd64-linux-gnu",
                                      NULL};

static const char *const include_folders[] = {"/usr/local/include", "/usr/include/" TRIPLE,
                                              "/usr/" TRIPLE "/include", "/usr/include", NULL};

// Debian, Fedora, Arch. On Fedora /usr/lib may hold the 32-bit library, so it comes last.
static const char *const libc_folders[] = {"/usr/lib/" TRIPLE, "/usr/lib64", "/usr/lib",
                                           "/usr/" TRIPLE "/lib", NULL};

// clang-format off
static const char *const library_folders[] = {
    "/usr/local/lib/" TRIPLE, "/lib/" TRIPLE, "/usr/lib/" TRIPLE,
    "/usr/local/lib64",       "/lib64",       "/usr/lib64",
    "/usr/local/lib",         "/lib",         "/usr/lib",
    "/usr/" TRIPLE "/lib",
    NULL,
};
// clang-format on

// Debian, Fedora, Arch.
static const char *const gcc_folders[] = {"/usr/lib/gcc/" TRIPLE,
                                          "/usr/lib/gcc/x86_64-redhat-linux",
                                          "/usr/lib/gcc/x86_64-pc-linux-gnu", NULL};

static const VaListField va_list_fields[] = {
    {"gp_offset", C_INT, .is_unsigned = true},
    {"fp_offset", C_INT, .is_unsigned = true},
    {"overflow_arg_area", .type = C_POINTER},
    {"reg_save_area", .type = C_POINTER},
    {0},
};

const Target x86_64_target = {
    .triple = TRIPLE,
    .aliases = aliases,
    .name = "x86-64",
    .architecture = ARCHITECTURE_X86_64,

    .shapes = {LP64_SHAPES, [C_FLOAT16] = {2, 2}, [C_DECIMAL32] = {4, 4}, [C_DECIMAL64] = {8, 8},
               [C_DECIMAL128] = {16, 16}},
    .size_type = {C_LONG, .is_unsigned = true},
    .ptrdiff_type = {C_LONG, .is_unsigned = false},
    .wchar_type = {C_INT, .is_unsigned = false},
    .int64_type = {C_LONG, .is_unsigned = false},
    .long_double_format = LONG_DOUBLE_EXTENDED80,
    .va_list_form = VA_LIST_ARRAY,
    .va_list_tag = "__va_list_tag",
    .va_list_fields = va_list_fields,
    .char_is_signed = true,
    .largest_alignment = 16,
    .bit_int_unit = 8,

    .loader = "/lib64/ld-linux-x86-64.so.2",
    .shadow_offset = X86_64_SHADOW_OFFSET,
    .own_headers = "lib/mini/include",
    .include_folders = include_folders,
    .libc_folders = libc_folders,
    .library_folders = library_folders,
    .gcc_folders = gcc_folders,
    .cross_root = "/usr/" TRIPLE "/",
    .libc_packages = "libc6-dev-amd64-cross (Debian, Ubuntu)",
    .gnu_compiler_option = "-m64",
    .gnu_assembler_option = "--64",

    .emulation = "elf_x86_64",
    .elf_class = ELFCLASS64,
    .elf_machine = EM_X86_64,
    .page_size = 4096,
    .tls_variant = TLS_BELOW_THREAD_POINTER,
};
