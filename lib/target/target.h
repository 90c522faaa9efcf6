// A target is a kind of machine together with the rules that its programs keep: how large a long
// is, where the loader lies, what an object file calls the processor. One build of mini serves
// every target, so these facts are data, and a tool picks its record when it starts.
//
// Only facts are here. A tool that needs code for each target keeps a table of its own, which it
// indexes by `architecture`:
//
//     static const Backend *const backends[ARCHITECTURE_COUNT] = {[ARCHITECTURE_X86_64] = &x86};
#pragma once

#include "lib/base/common.h"

typedef enum Architecture {
    ARCHITECTURE_X86_64,
    ARCHITECTURE_I386,
    ARCHITECTURE_AARCH64,
    ARCHITECTURE_RISCV64,
    ARCHITECTURE_RISCV32,
    ARCHITECTURE_COUNT,
} Architecture;

// The types of C whose shape a target chooses. An unsigned type has the shape of its signed twin.
typedef enum CType {
    C_CHAR,
    C_SHORT,
    C_INT,
    C_LONG,
    C_LONG_LONG,
    C_INT128,
    C_FLOAT16,
    C_FLOAT,
    C_DOUBLE,
    C_LONG_DOUBLE,
    C_FLOAT128,
    C_DECIMAL32,
    C_DECIMAL64,
    C_DECIMAL128,
    C_POINTER,
    C_TYPE_COUNT,
} CType;

// In bytes. The size is 0 if the target lacks the type.
typedef struct TypeShape {
    uint8_t size, alignment;
} TypeShape;

// What a name such as size_t stands for.
typedef struct IntegerChoice {
    CType type;
    bool is_unsigned;
} IntegerChoice;

typedef enum VaListForm {
    VA_LIST_CHAR_POINTER,
    VA_LIST_VOID_POINTER,
    VA_LIST_STRUCT,
    VA_LIST_ARRAY, // of one struct, so that it is passed by its address
} VaListForm;

// A member of the struct behind va_list.
typedef struct VaListField {
    const char *name; // NULL after the last
    CType type;
    bool is_unsigned;
} VaListField;

typedef enum LongDoubleFormat {
    LONG_DOUBLE_EXTENDED80, // a 64-bit significand whose leading bit is stored
    LONG_DOUBLE_BINARY128,  // the same as _Float128
} LongDoubleFormat;

// Where a thread's variables lie. These are variants I and II of ELF's handling of TLS.
typedef enum TlsVariant {
    TLS_ABOVE_THREAD_POINTER,
    TLS_BELOW_THREAD_POINTER,
} TlsVariant;

// Each list of strings ends with NULL.
// The types that every 64-bit target has: long and pointers take 8 bytes, and each is aligned to
// its size.
#define LP64_SHAPES                                                                                \
    [C_CHAR] = {1, 1}, [C_SHORT] = {2, 2}, [C_INT] = {4, 4}, [C_LONG] = {8, 8},                    \
    [C_LONG_LONG] = {8, 8}, [C_INT128] = {16, 16}, [C_FLOAT] = {4, 4}, [C_DOUBLE] = {8, 8},        \
    [C_LONG_DOUBLE] = {16, 16}, [C_FLOAT128] = {16, 16}, [C_POINTER] = {8, 8}

typedef struct Target {
    const char *triple;         // also the name of Debian's folders, as in /usr/lib/TRIPLE
    const char *const *aliases; // what other systems call it
    const char *name;           // of the processor, for messages
    Architecture architecture;

    // C.
    TypeShape shapes[C_TYPE_COUNT];
    IntegerChoice size_type, ptrdiff_type, wchar_type, int64_type;
    LongDoubleFormat long_double_format;
    VaListForm va_list_form;
    const char *va_list_tag;
    const VaListField *va_list_fields;
    bool char_is_signed;
    uint8_t largest_alignment;     // that any type needs; what a bare `aligned` means
    uint8_t bit_int_unit;          // a _BitInt of over 64 bits is an array of integers of this size
    bool limits_vector_alignment;  // to that, where others align a vector to its size
    bool unnamed_bit_fields_align; // their struct, as named ones do
    bool sync_needs_fence; // a __sync builtin orders all accesses, and a sequential update does not

    // The system. Folders are in the order of search, and lie under the sysroot.
    bool is_bare; // there is no system, C library or compiler: only assembly
    const char *loader;
    uint64_t shadow_offset;  // see lib/c/check_shadow.h; 0 if it has no run-time checks
    const char *own_headers; // stddef.h and its kin, which lie under mini's prefix instead
    const char *const *include_folders;
    const char *const *libc_folders;    // one of which has crti.o
    const char *const *library_folders; // that the linker searches unasked
    const char *const *gcc_folders;     // which have a folder for each version of gcc

    const char *debian_triple; // if its multiarch folders have another name
    const char *cross_root;    // where a cross package puts its own lib and include, or NULL
    const char *libc_packages; // what to install on another kind of machine
    const char *gnu_compiler_option,
        *gnu_assembler_option; // by which those tools choose it; or NULL

    // ELF.
    const char *emulation; // as after ld's -m
    uint8_t elf_class;
    uint16_t elf_machine;
    uint32_t page_size;
    TlsVariant tls_variant;
} Target;

#define ONLY_ASSEMBLY "mini assembles and links for %s, but does not compile C for it"

extern const Target *const all_targets[ARCHITECTURE_COUNT];

const Target *target_default(void);

// NULL if there is no such target.
const Target *target_by_elf_machine(unsigned machine, unsigned elf_class);

// Or by an alias. If there is none, it stops with a message that lists the targets.
const Target *target_by_triple_or_exit(const char *triple);

// The folder that has the C library's start files, or NULL. The caller frees it.
char *target_libc_folder(const Target *target, const char *sysroot);

// What to install to get it, for a message.
const char *target_libc_packages(const Target *target);

// Whether one of the target's include folders, without the sysroot, has the headers of a C library
// other than the one that will be linked.
bool target_passes_over(const Target *target, const char *sysroot, const char *folder);

// The target of a program that was called as `path`: TRIPLE for TRIPLE-as, and else the default.
const Target *target_by_program_name(const char *path);

static inline bool target_is_x86(const Target *target) {
    return target->architecture == ARCHITECTURE_X86_64 || target->architecture == ARCHITECTURE_I386;
}

static inline bool target_is_riscv(const Target *target) {
    return target->architecture == ARCHITECTURE_RISCV64 ||
           target->architecture == ARCHITECTURE_RISCV32;
}

static inline unsigned target_size_of(const Target *target, CType type) {
    return target->shapes[type].size;
}

static inline unsigned target_pointer_size(const Target *target) {
    return target_size_of(target, C_POINTER);
}
