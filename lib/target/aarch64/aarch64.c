// Linux on 64-bit Arm, as the AAPCS64 has it. What surprises: a plain char is unsigned, and a
// system may have pages of 64 KiB, so segments are aligned to that.
#include "lib/target/aarch64/aarch64.h"
#include "lib/target/cross_folders.h"
#include "lib/target/shadow.h"

#include <elf.h>

#define TRIPLE "aarch64-linux-gnu"

static const char *const aliases[] = {"aarch64-unknown-linux-gnu", "aarch64-none-linux-gnu",
                                      "aarch64-redhat-linux",      "aarch64-linux",
                                      "arm64-linux-gnu",           NULL};

static const VaListField va_list_fields[] = {
    {"__stack", .type = C_POINTER},  {"__gr_top", .type = C_POINTER},
    {"__vr_top", .type = C_POINTER}, {"__gr_offs", .type = C_INT},
    {"__vr_offs", .type = C_INT},    {0},
};

const Target aarch64_target = {
    .triple = TRIPLE,
    .aliases = aliases,
    .name = "AArch64",
    .architecture = ARCHITECTURE_AARCH64,

    .shapes = {LP64_SHAPES, [C_FLOAT16] = {2, 2}},
    .size_type = {C_LONG, .is_unsigned = true},
    .ptrdiff_type = {C_LONG, .is_unsigned = false},
    .wchar_type = {C_INT, .is_unsigned = true},
    .int64_type = {C_LONG, .is_unsigned = false},
    .long_double_format = LONG_DOUBLE_BINARY128,
    .va_list_form = VA_LIST_STRUCT,
    .va_list_tag = "__va_list",
    .va_list_fields = va_list_fields,
    .char_is_signed = false,
    .largest_alignment = 16,
    .bit_int_unit = 16,
    .limits_vector_alignment = true,
    .unnamed_bit_fields_align = true,
    .sync_needs_fence = true,

    .loader = "/lib/ld-linux-aarch64.so.1",
    .shadow_offset = RISC_SHADOW_OFFSET,
    .own_headers = "lib/mini/" TRIPLE "/include",
    NATIVE_OR_CROSS_FOLDERS(TRIPLE),
    .libc_packages = "libc6-dev-arm64-cross (Debian, Ubuntu) or " TRIPLE "-glibc (Arch)",

    .emulation = "aarch64linux",
    .elf_class = ELFCLASS64,
    .elf_machine = EM_AARCH64,
    .page_size = 65536,
    .tls_variant = TLS_ABOVE_THREAD_POINTER,
};
